- name: to-beamer
  operations: [format knowledge]
  forward: >-
    Convert the deck {file} to LaTeX Beamer as {stem}.tex, a frame for each slide, with nested lists, tables, emphasis
    and images. In a deck without slide separators, each heading of level 1 or 2 starts a slide. Keep every word, and
    position or size marks as text. Keep what Beamer has no exact form for (front matter, slide separators, comments
    and notes, HTML, code blocks, images with alternative text) in place as Markdown source, each line after "%md ".
    After each frame title or other heading, add "%level N", its level.
  inverse: >-
    Convert the Beamer file {stem}.tex to the Markdown deck {file}. A line that starts with "%md " is Markdown source:
    copy it in place without that prefix. A frame title or other heading followed by "%level N" gets N "#" marks.
    Convert the lists, tables with their alignment, quotations, links and emphasis, and undo LaTeX escapes. Add no
    separators of your own, drop the LaTeX preamble, and change no word.
  outputs: ["{stem}.tex"]
  checks:
    - contains: '\begin{frame}'
  measures:
    # A match runs from a title to the next separator, if there is one. The last slide may give two.
    - what: slides
      new_form: '\\begin\{frame\}'
      per: &slide '^(?:#{1,2} |={3,}$)(?:[\s\S]{0,4000}?(?:^---+ *$|end_slide))?|end_slide'
      skip: &code '\A---\n[\s\S]*?^---|^ *(`{3,}|~{3,})[\s\S]*?(?:^ *\1|\Z)'
      spare: 1
      slack: 0.1
    # The slack is for headings and lists that stand inside HTML, or hold some.
    - what: headings
      new_form: '%level \d'
      per: '^#{1,6} +\S'
      skip: &source '\A---\n[\s\S]*?^---|^ *(`{3,}|~{3,})[\s\S]*?(?:^ *\1|\Z)|<!--[\s\S]*?(?:-->|\Z)|^ *<[A-Za-z].*(?:\n.+)*'
      slack: 0.1
    - what: list items
      new_form: '\\item\b'
      per: '^ *(?:[-*+]|\d+\.) +[^\s<!*-]'
      skip: *source
      slack: 0.2
    - records: all

- name: to-json-outline
  operations: [format knowledge, classification]
  forward: >-
    Convert {file} to {stem}.json: an array of slides, each with "elements" in order. In a deck without slide
    separators, each heading of level 1 or 2 starts a slide. A heading is an object with "type": "heading", "level"
    and "text". A list item has "type": "item", "depth" from 0, "marker" and "text". Texts keep their inline markup
    and position marks. Anything else, front matter and separators included, has "type": "raw" and its exact source as
    "text".
  inverse: >-
    Write {stem}.json as the Markdown deck {file}, element by element. A heading gets a "#" for each level, an item
    its marker, indented under its parent according to its depth, and a raw element its text exactly. Put a blank
    line between elements, except within a list. Add no separators of your own.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"elements"'
  measures:
    - what: headings and list items
      new_form: '"type"\s*:\s*"(?:heading|item)"'
      per: '^#{1,6} +\S|^ *(?:[-*+]|\d+\.) +[^\s<!*-]'
      skip: *source
      slack: 0.1
    - {what: slides, new_form: '"elements"\s*:', per: *slide, skip: *code, spare: 1, slack: 0.1}
    - records: all

- name: storyboard-and-copy
  operations: [split and merge, referencing]
  forward: >-
    Separate the words of {file} from its layout. In storyboard.md, replace the text of every title, bullet,
    paragraph and speaker note with a code ⟦S.N⟧ (slide number, then a count within the slide), and keep all else
    exactly: markers, position marks, images, tables, code, directives and front matter. In copy.csv, under the
    header code,text, give each code's exact text with its inline markup.
  inverse: >-
    Write storyboard.md as the deck {file}, replacing each code such as ⟦1.2⟧ with its exact text from copy.csv. Keep
    all else exactly.
  outputs: [storyboard.md, copy.csv]
  checks:
    - {file: storyboard.md, pattern: '⟦S?\d+\.\d+⟧'}
    - {file: copy.csv, pattern: '^"?code"?, ?"?text'}
  measures:
    - what: texts
      file: storyboard.md
      old_form: &text '^ *(?:#{1,6}|[-*+]|\d+\.) +(?![<!])(?=.*[^\W\d_])(.+)|(?<=\n\n)([A-Z][a-z]* .+)'
      skip: *source
      slack: 0.1
    - {what: texts, file: storyboard.md, new_form: '⟦S?\d+\.\d+⟧', per: *text, skip: *source, slack: 0.1}
    - {what: texts, file: copy.csv, new_form: '^"?⟦?S?\d+\.\d+⟧?"?,', per: *text, skip: *source, slack: 0.1}
    - records: all

- name: split-by-theme
  operations: [topic modeling, split and merge]
  forward: >-
    Share the slides of {file} among two or three smaller decks by theme, named deck-THEME.md. In a deck without slide
    separators, each heading of level 1 or 2 starts a slide. Keep each slide exactly, with its notes and the separator
    that follows it, if any; front matter stays with the first slide. Put a line "<!-- slide N -->" before each,
    giving its original place from 1.
  inverse: >-
    Merge the deck files into {file}, in the order of their "<!-- slide N -->" lines. Drop those lines, so that the
    file starts with the text of slide 1. Leave a blank line between slides, add no separator, and keep all else
    exactly.
  outputs: ["deck-*.md"]
  checks:
    - contains: "<!-- slide 1 -->"
    - min_files: 2
  measures:
    - {what: slides, new_form: '<!-- slide \d+ -->', per: *slide, skip: *code, spare: 1, slack: 0.1}
    - records: all

- name: sort-by-title
  operations: [sorting, referencing]
  forward: >-
    Sort the slides of {file} alphabetically by title (the first heading) into library.md, untitled ones first. In a
    deck without slide separators, each heading of level 1 or 2 starts a slide. Keep each exactly, with its notes and
    the separator that follows it, if any; front matter stays with its slide. Put a line "<!-- id: X -->" before each,
    with the ids A, B, C and so on (AA after Z) in the new order. In running-order.json, write the array of ids in the
    original order.
  inverse: >-
    Put the slides of library.md, each of which starts at a line "<!-- id: X -->", into the order of
    running-order.json as {file}. Drop those lines, so that the file starts with the first slide's own text. Leave a
    blank line between slides, add no separator, and keep all else exactly.
  outputs: [library.md, running-order.json]
  checks:
    - {file: library.md, contains: "<!-- id: A -->"}
    - {file: running-order.json, parses_as: json}
  measures:
    # The search for a slide's title gives up at code and front matter, where a comment looks like a heading.
    - what: slides
      file: library.md
      in_order: '<!-- id: \w+ -->(?:(?!<!-- id:|^ *(?:```|~~~|---|===))[\s\S])*?^#{1,6} +(.*)'
      per: '^#{1,6} +(.*)|^(.+)\n={3,}$'
      skip: *source
    - {what: slides, file: library.md, new_form: '<!-- id: \w+ -->', per: *slide, skip: *code, spare: 1, slack: 0.1}
    - {what: slides, file: running-order.json, new_form: '"[A-Z]+\d*"', per: *slide, skip: *code, spare: 1, slack: 0.1}
    - records: all
