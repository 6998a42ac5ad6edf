"""Language codes as people write them, and each language's name, family and usual side."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from adjlib.errors import AdjlibError, quoted


class Language(NamedTuple):
    """A language's English name, its branch, its family, and where its adjectives usually go."""

    name: str
    branch: str
    family: str
    side: str


_IE = "Indo-European"
# A side is the commoner one in a UD treebank, or that of WALS. Tagalog allows both, and the
# Nahuatl treebank is nearly even. Saved networks know a language by its branch.
LANGUAGES = {
    "ab": Language("Abkhaz", "Northwest Caucasian", "Northwest Caucasian", "after"),
    "af": Language("Afrikaans", "Germanic", _IE, "before"),
    "am": Language("Amharic", "Semitic", "Afro-Asiatic", "before"),
    "ar": Language("Arabic", "Semitic", "Afro-Asiatic", "after"),
    "be": Language("Belarusian", "Slavic", _IE, "before"),
    "bg": Language("Bulgarian", "Slavic", _IE, "before"),
    "bm": Language("Bambara", "Western Mande", "Mande", "after"),
    "br": Language("Breton", "Celtic", _IE, "after"),
    "bxr": Language("Buryat", "Mongolic", "Mongolic", "before"),
    "ca": Language("Catalan", "Romance", _IE, "after"),
    "cop": Language("Coptic", "Egyptian", "Afro-Asiatic", "after"),
    "cs": Language("Czech", "Slavic", _IE, "before"),
    "cy": Language("Welsh", "Celtic", _IE, "after"),
    "da": Language("Danish", "Germanic", _IE, "before"),
    "de": Language("German", "Germanic", _IE, "before"),
    "el": Language("Greek", "Greek", _IE, "before"),
    "en": Language("English", "Germanic", _IE, "before"),
    "es": Language("Spanish", "Romance", _IE, "after"),
    "et": Language("Estonian", "Finnic", "Uralic", "before"),
    "eu": Language("Basque", "Basque", "Basque", "after"),
    "fa": Language("Persian", "Iranian", _IE, "after"),
    "fi": Language("Finnish", "Finnic", "Uralic", "before"),
    "fr": Language("French", "Romance", _IE, "after"),
    "ga": Language("Irish", "Celtic", _IE, "after"),
    "gd": Language("Scottish Gaelic", "Celtic", _IE, "after"),
    "gl": Language("Galician", "Romance", _IE, "after"),
    "gu": Language("Gujarati", "Indic", _IE, "before"),
    "ha": Language("Hausa", "Chadic", "Afro-Asiatic", "before"),
    "he": Language("Hebrew", "Semitic", "Afro-Asiatic", "after"),
    "hi": Language("Hindi", "Indic", _IE, "before"),
    "hr": Language("Croatian", "Slavic", _IE, "before"),
    "ht": Language("Haitian Creole", "French-based creole", "Creole", "after"),
    "hu": Language("Hungarian", "Ugric", "Uralic", "before"),
    "hy": Language("Armenian", "Armenian", _IE, "before"),
    "id": Language("Indonesian", "Malayic", "Austronesian", "after"),
    "is": Language("Icelandic", "Germanic", _IE, "before"),
    "it": Language("Italian", "Romance", _IE, "after"),
    "ja": Language("Japanese", "Japonic", "Japonic", "before"),
    "jv": Language("Javanese", "Javanese", "Austronesian", "after"),
    "ka": Language("Georgian", "Kartvelian", "Kartvelian", "before"),
    "kk": Language("Kazakh", "Turkic", "Turkic", "before"),
    "kmr": Language("Kurmanji", "Iranian", _IE, "after"),
    "ko": Language("Korean", "Koreanic", "Koreanic", "before"),
    "kpv": Language("Komi-Zyrian", "Permic", "Uralic", "before"),
    "lt": Language("Lithuanian", "Baltic", _IE, "before"),
    "lv": Language("Latvian", "Baltic", _IE, "before"),
    "mk": Language("Macedonian", "Slavic", _IE, "before"),
    "mn": Language("Mongolian", "Mongolic", "Mongolic", "before"),
    "mr": Language("Marathi", "Indic", _IE, "before"),
    "ms": Language("Malay", "Malayic", "Austronesian", "after"),
    "mt": Language("Maltese", "Semitic", "Afro-Asiatic", "after"),
    "myv": Language("Erzya", "Mordvin", "Uralic", "before"),
    "nb": Language("Norwegian Bokmål", "Germanic", _IE, "before"),
    "nhi": Language("Western Sierra Puebla Nahuatl", "Aztecan", "Uto-Aztecan", "before"),
    "nl": Language("Dutch", "Germanic", _IE, "before"),
    "nn": Language("Norwegian Nynorsk", "Germanic", _IE, "before"),
    "no": Language("Norwegian", "Germanic", _IE, "before"),
    "pcm": Language("Naija", "English-based creole", "Creole", "before"),
    "pl": Language("Polish", "Slavic", _IE, "before"),
    "pt": Language("Portuguese", "Romance", _IE, "after"),
    "quc": Language("K'iche'", "Mayan", "Mayan", "before"),
    "ro": Language("Romanian", "Romance", _IE, "after"),
    "ru": Language("Russian", "Slavic", _IE, "before"),
    "say": Language("Zaar", "Chadic", "Afro-Asiatic", "before"),
    "se": Language("North Sami", "Sami", "Uralic", "before"),
    "sjo": Language("Xibe", "Tungusic", "Tungusic", "before"),
    "sk": Language("Slovak", "Slavic", _IE, "before"),
    "sl": Language("Slovenian", "Slavic", _IE, "before"),
    "sq": Language("Albanian", "Albanian", _IE, "after"),
    "sr": Language("Serbian", "Slavic", _IE, "before"),
    "sv": Language("Swedish", "Germanic", _IE, "before"),
    "sw": Language("Swahili", "Bantu", "Niger-Congo", "after"),
    "ta": Language("Tamil", "Dravidian", "Dravidian", "before"),
    "te": Language("Telugu", "Dravidian", "Dravidian", "before"),
    "th": Language("Thai", "Tai", "Kra-Dai", "after"),
    "tl": Language("Tagalog", "Philippine", "Austronesian", "before"),
    "tr": Language("Turkish", "Turkic", "Turkic", "before"),
    "ug": Language("Uyghur", "Turkic", "Turkic", "before"),
    "uk": Language("Ukrainian", "Slavic", _IE, "before"),
    "ur": Language("Urdu", "Indic", _IE, "before"),
    "vi": Language("Vietnamese", "Vietic", "Austroasiatic", "after"),
    "wo": Language("Wolof", "Atlantic", "Niger-Congo", "after"),
    "yo": Language("Yoruba", "Defoid", "Niger-Congo", "after"),
    "yrl": Language("Nheengatu", "Tupi-Guarani", "Tupian", "after"),
    "yue": Language("Cantonese", "Sinitic", "Sino-Tibetan", "before"),
    "zh": Language("Chinese", "Sinitic", "Sino-Tibetan", "before"),
}


_BY_NAME = {language.name.lower(): code for code, language in LANGUAGES.items()}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,4})*")
_UD_ONLY = {"ajp": "South Levantine Arabic", "pra": "Prakrit"}  # not languages of ISO 639-3
_LABELS = {"all", "any", "sum", "own", "new", "top"}  # ISO codes, but in a table plain words
_PRIVATE_USE = re.compile(r"q[a-t][a-z]")


def language_name(code: str) -> str:
    """The English name of a language, or its code when it has none.

    >>> [language_name(code) for code in ["cs", "fo", "qaa"]]
    ['Czech', 'Faroese', 'qaa']
    """
    if code in LANGUAGES:
        return LANGUAGES[code].name
    entry = _iso(code) if isinstance(code, str) and code not in _LABELS else None
    if entry is None or _shortest(entry) != code:
        return _UD_ONLY.get(code, code)
    return re.sub(r" \(.*\)", "", entry.name)


def language_code(text: str) -> str:
    """The shortest ISO 639 code of a language. ISO leaves qaa to qtz for those that have none.

    >>> [language_code(text) for text in ["EN", "Czech", "pt-BR", "fao", "Faroese", "yue"]]
    ['en', 'cs', 'pt', 'fo', 'fo', 'yue']
    """
    if isinstance(text, str):
        if text in LANGUAGES:
            return text
        given = text.strip().lower()
        code = match[1] if (match := _TAG.fullmatch(given)) else _BY_NAME.get(given, given)
        if code in LANGUAGES or code in _UD_ONLY or _PRIVATE_USE.fullmatch(code):
            return code
        if entry := _iso(code):
            return _shortest(entry)
    raise AdjlibError(
        f"unknown language {quoted(text)}; give an ISO 639 code such as en, fo or yue, "
        "or one from qaa to qtz for a language that has none"
    )


def usual_side(code: str) -> str:
    """The side of the noun on which a language usually puts its adjectives.

    >>> usual_side("mt")
    'after'
    """
    if code not in LANGUAGES:
        raise AdjlibError(
            f"adjlib does not know where {code!r} puts its adjectives; "
            "give --side before or --side after (side= in Python)"
        )
    return LANGUAGES[code].side


@lru_cache(maxsize=1024)
def _iso(text: str) -> Any:
    """ISO 639's entry for a code or a name, or None."""
    import pycountry

    fields = {2: ["alpha_2"], 3: ["alpha_3", "bibliographic"]}.get(len(text), ["name"])
    return next(filter(None, (pycountry.languages.get(**{f: text}) for f in fields)), None)


def _shortest(entry: Any) -> str:
    return getattr(entry, "alpha_2", entry.alpha_3)
