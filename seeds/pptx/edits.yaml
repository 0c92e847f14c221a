# Measures match the file's readable text, which similarity/readable.py describes.
- name: reorder-slides
  operations: [sorting]
  forward: >-
    Put the slides of {file} in alphabetical order of title, with any that have no title first. Add a new last
    paragraph to each slide's speaker notes, "Was slide N", where N is its original place, from 1. Change nothing
    else.
  inverse: >-
    The speaker notes of each slide in {file} end with a paragraph such as "Was slide 3". Put the slides in the order
    of those numbers, and delete those paragraphs. Change nothing else.
  checks:
    - &opens {parses_as: pptx}
    - contains: Was slide 1
  measures:
    - {what: slides, in_order: &title '^# Slide \d+(?: \(hidden\))?: (.*)', per: *title}
    - {what: slides, new_form: '^\[notes\] +Was slide \d+', per: '^# Slide \d+'}
    - &records {records: [sentence, heading], fields: text}

- name: bullets-to-notes
  operations: [split and merge]
  forward: >-
    In {file}, move the text of every body or content placeholder into its slide's speaker notes. After any notes that
    are there, add a paragraph "From placeholder N:", where N is the placeholder's index (idx), and then all of its
    paragraphs, with their levels, formatting and links. Leave the placeholder on the slide, empty. Leave titles,
    subtitles, text boxes and tables alone, and change nothing else.
  inverse: >-
    In the speaker notes of {file}, a paragraph such as "From placeholder 1:" is followed by paragraphs that belong in
    that slide's empty placeholder of that index (idx). Move them there, up to the next such paragraph or the end,
    with their levels, formatting and links, and leave no empty paragraph before them. Delete the "From placeholder"
    paragraphs, and change nothing else.
  checks:
    - *opens
    - pattern: '^\[notes\] +From placeholder \d+'
  measures:
    - {what: bullets, old_form: '^ *- (.*)'}
    - {what: bullets, new_form: '^\[notes\] +(?!From placeholder)\S', per: '^ *- \S|^\[notes\] +\S'}
    - *records

- name: split-crowded-slides
  operations: [split and merge, constraint satisfaction]
  forward: >-
    No slide of {file} that has a title may keep more than three bullets, which are the paragraphs with text, of any
    level, in its body or content placeholders. Move the later paragraphs, in order, to as many new slides as they
    need, straight after it. A new slide has the same layout, and the same title followed by " (continued)". Each
    paragraph goes to the placeholder that matches its own, with its level, formatting and links. Notes and all else
    stay on the first slide, and nothing else changes.
  inverse: >-
    In {file}, merge each slide whose title ends in " (continued)" into the slide that it continues: add the
    paragraphs of its body or content placeholders, in order, to the end of the matching placeholder there, with their
    levels, formatting and links. Then delete the continuing slides, and change nothing else.
  checks:
    - *opens
    - contains: (continued)
  measures:
    - what: crowded slides
      old_form: &crowded '^# Slide \d+(?: \(hidden\))?: (.*)\n(?:(?:(?!# Slide | *- ).*\n)*+ *- .*\n){4}'
    - {what: crowded slides, new_form: '^# Slide .*\(continued\)\n(?:(?!# Slide | *- ).*\n)*+ *- ', per: *crowded}
    - *records

- name: extract-for-translation
  operations: [referencing, string manipulation]
  forward: >-
    Prepare {file} for translators. On the slides, in their tables and in the speaker notes, replace the text of each
    run that holds a letter with a code ⟦1⟧, ⟦2⟧ and so on, and keep the run's formatting and link. In strings.json,
    write an object that maps each code to its exact text, spaces included. Leave fields, charts, SmartArt, comments,
    layouts and masters alone, and change nothing else.
  inverse: >-
    In {file}, on the slides, in their tables and in the speaker notes, replace each code such as ⟦1⟧ with its exact
    text from strings.json. Keep each run's formatting and link, and change nothing else.
  outputs: ["{file}", strings.json]
  checks:
    - {file: "{file}", parses_as: pptx}
    - {file: strings.json, parses_as: json}
  measures:
    - what: words
      file: "{file}"
      old_form: '[^\W\d_]{2,}'
      skip: &not_text '^# Slide \d+(?: \(hidden\))?|^\[notes\]|^\[(?:picture|chart|series|SmartArt|comment|table)\].*'
      slack: 0.05
    - {what: paragraphs, file: "{file}", new_form: '⟦\d+⟧', per: '^.*[^\W\d_]', skip: *not_text, slack: 0.05}
    - *records

- name: agenda-and-numbers
  operations: [context expansion, referencing]
  forward: >-
    Number the titles of {file}: type "§N " at the very start of each title that has text, where N is the slide's
    present place, from 1. Then add a new first slide, titled "Agenda of this deck", that lists every numbered title
    in order, a paragraph for each. Change nothing else.
  inverse: >-
    Delete the slide titled "Agenda of this deck" from {file}. Remove the typed number such as "§4 ", with the one
    space after it, from the start of every other title. Change nothing else.
  checks:
    - *opens
    - contains: Agenda of this deck
  measures:
    - {what: titles, new_form: '^# Slide \d+(?: \(hidden\))?: §\d+ ', per: *title}
    - {what: titles, new_form: '^ *(?:- )?§\d+ \S', per: *title}
    - *records
