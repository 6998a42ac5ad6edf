"""Language codes as people write them, and each language's name, family and usual side."""

import re
from functools import lru_cache
from typing import NamedTuple

from adjlib.errors import AdjlibError, quoted


class Language(NamedTuple):
    """A language's English name, its branch, its family, and where its adjectives usually go."""

    name: str
    branch: str
    family: str
    side: str


_IE = "Indo-European"
LANGUAGES = {
    "af": Language("Afrikaans", "Germanic", _IE, "before"),
    "ar": Language("Arabic", "Semitic", "Afro-Asiatic", "after"),
    "be": Language("Belarusian", "Slavic", _IE, "before"),
    "bg": Language("Bulgarian", "Slavic", _IE, "before"),
    "ca": Language("Catalan", "Romance", _IE, "after"),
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
    "gl": Language("Galician", "Romance", _IE, "after"),
    "gu": Language("Gujarati", "Indic", _IE, "before"),
    "he": Language("Hebrew", "Semitic", "Afro-Asiatic", "after"),
    "hi": Language("Hindi", "Indic", _IE, "before"),
    "hr": Language("Croatian", "Slavic", _IE, "before"),
    "hu": Language("Hungarian", "Ugric", "Uralic", "before"),
    "hy": Language("Armenian", "Armenian", _IE, "before"),
    "id": Language("Indonesian", "Malayic", "Austronesian", "after"),
    "is": Language("Icelandic", "Germanic", _IE, "before"),
    "it": Language("Italian", "Romance", _IE, "after"),
    "ja": Language("Japanese", "Japonic", "Japonic", "before"),
    "ka": Language("Georgian", "Kartvelian", "Kartvelian", "before"),
    "ko": Language("Korean", "Koreanic", "Koreanic", "before"),
    "lt": Language("Lithuanian", "Baltic", _IE, "before"),
    "lv": Language("Latvian", "Baltic", _IE, "before"),
    "mk": Language("Macedonian", "Slavic", _IE, "before"),
    "mn": Language("Mongolian", "Mongolic", "Mongolic", "before"),
    "mr": Language("Marathi", "Indic", _IE, "before"),
    "ms": Language("Malay", "Malayic", "Austronesian", "after"),
    "nb": Language("Norwegian Bokmål", "Germanic", _IE, "before"),
    "nl": Language("Dutch", "Germanic", _IE, "before"),
    "nn": Language("Norwegian Nynorsk", "Germanic", _IE, "before"),
    "no": Language("Norwegian", "Germanic", _IE, "before"),
    "pl": Language("Polish", "Slavic", _IE, "before"),
    "pt": Language("Portuguese", "Romance", _IE, "after"),
    "ro": Language("Romanian", "Romance", _IE, "after"),
    "ru": Language("Russian", "Slavic", _IE, "before"),
    "sk": Language("Slovak", "Slavic", _IE, "before"),
    "sl": Language("Slovenian", "Slavic", _IE, "before"),
    "sq": Language("Albanian", "Albanian", _IE, "after"),
    "sr": Language("Serbian", "Slavic", _IE, "before"),
    "sv": Language("Swedish", "Germanic", _IE, "before"),
    "sw": Language("Swahili", "Bantu", "Niger-Congo", "after"),
    "th": Language("Thai", "Tai", "Kra-Dai", "after"),
    "tr": Language("Turkish", "Turkic", "Turkic", "before"),
    "uk": Language("Ukrainian", "Slavic", _IE, "before"),
    "ur": Language("Urdu", "Indic", _IE, "before"),
    "vi": Language("Vietnamese", "Vietic", "Austroasiatic", "after"),
    "zh": Language("Chinese", "Sinitic", "Sino-Tibetan", "before"),
}


def language_name(code: str) -> str:
    """The English name of a language, or its code when we have none.

    >>> language_name("cs")
    'Czech'
    """
    return LANGUAGES[code].name if code in LANGUAGES else code


_BY_NAME = {language.name.lower(): code for code, language in LANGUAGES.items()}
_TAG = re.compile(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,4})*")
_RETIRED = {"ajp"}  # gone from ISO 639, but the name of a UD treebank
_PRIVATE_USE = re.compile(r"q[a-t][a-z]")


@lru_cache(maxsize=1024)
def language_code(text: str) -> str:
    """The shortest ISO 639 code of a language. ISO leaves qaa to qtz for those that have none.

    >>> [language_code(text) for text in ["EN", "Czech", "pt-BR", "fao", "yue"]]
    ['en', 'cs', 'pt', 'fo', 'yue']
    """
    given = text.strip().lower()
    if given in _BY_NAME:
        return _BY_NAME[given]
    if match := _TAG.fullmatch(given):
        code = match[1]
        if code in LANGUAGES or code in _RETIRED or _PRIVATE_USE.fullmatch(code):
            return code
        import pycountry

        for field in ["alpha_2"] if len(code) == 2 else ["alpha_3", "bibliographic"]:
            if entry := pycountry.languages.get(**{field: code}):
                return getattr(entry, "alpha_2", entry.alpha_3)
    raise AdjlibError(
        f"unknown language {quoted(text)}; give an ISO 639 code such as en, fo or yue, "
        "or one from qaa to qtz for a language that has none"
    )
