format: jb-book
root: book/index
parts:
  - caption: "Adjective order: Leung et al."
    chapters:
      - file: notebooks/leung_1_2_phenomenon
      - file: notebooks/leung_3_model
      - file: notebooks/leung_4_data
      - file: notebooks/leung_5_training
      - file: notebooks/leung_6_1_accuracy
      - file: notebooks/leung_6_2_scrambled
      - file: notebooks/leung_6_3_classes
      - file: notebooks/leung_6_3_cinque
      - file: notebooks/leung_7_1_transfer
      - file: notebooks/leung_7_2_languages
      - file: notebooks/leung_8_conclusions
  - caption: "Universal 20: Merlo"
    chapters:
      - file: notebooks/merlo_1_2_universal
      - file: notebooks/merlo_3_theories
      - file: notebooks/merlo_4_classifiers
      - file: notebooks/merlo_5_6_results
      - file: notebooks/u20_1_ranking
      - file: notebooks/u20_2_regression
      - file: notebooks/u20_3_treebanks
      - file: notebooks/u20_5_wals
      - file: notebooks/u20_4_own_theory
  - caption: Beyond the hierarchy
    chapters:
      - file: notebooks/beyond_1_counting
      - file: notebooks/beyond_2_controls
      - file: notebooks/beyond_3_classes
      - file: notebooks/beyond_4_universal
      - file: notebooks/beyond_7_transfer
      - file: notebooks/beyond_5_meaning
      - file: notebooks/beyond_9_hierarchy
      - file: notebooks/beyond_8_people
      - file: notebooks/beyond_6_best
  - caption: Try it yourself
    chapters:
      - file: notebooks/own_adjectives
      - file: notebooks/own_language
      - file: languages/index
  - caption: Manual
    chapters:
      - file: book/building
      - file: book/editions
      - file: book/commands
      - file: book/formats
      - file: book/api
      - file: book/models
      - file: book/universal20
      - file: book/speed
  - caption: About
    chapters:
      - file: book/glossary
      - file: book/departures
      - file: book/data
      - file: book/references
      - file: book/status
