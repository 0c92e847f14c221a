- name: to-beamer
  operations: [format knowledge]
  forward: >-
    Convert the deck {file} to LaTeX Beamer as {stem}.tex, a frame for each slide, with nested lists, tables,
    emphasis and images. Keep every word, and position or size marks as text. Keep what Beamer has no exact form for
    (front matter, slide separators, comments and notes, HTML, code blocks, images with alternative text) in place as
    Markdown source, each line after "%md ". After each frame title or other heading, add "%level N", its level.
  inverse: >-
    Convert the Beamer file {stem}.tex to the Markdown deck {file}. A line that starts with "%md " is Markdown source:
    copy it in place without that prefix. A heading followed by "%level N" gets N "#" marks. Convert the lists, tables
    with their alignment, quotations, links and emphasis, and undo LaTeX escapes. Add no separators of your own, drop
    the LaTeX preamble, and change no word.
  outputs: ["{stem}.tex"]
  checks:
    - contains: '\begin{frame}'

- name: to-json-outline
  operations: [format knowledge, classification]
  forward: >-
    Convert {file} to {stem}.json: an array of slides, each with "elements" in order. A heading is an object with
    "type": "heading", "level" and "text". A list item has "type": "item", "depth" from 0, "marker" and "text". Texts
    keep their inline markup and position marks. Anything else, front matter and separators included, has
    "type": "raw" and its exact source as "text".
  inverse: >-
    Write {stem}.json as the Markdown deck {file}, element by element. A heading gets a "#" for each level, an item
    its marker, indented under its parent according to its depth, and a raw element its text exactly. Put a blank
    line between elements, except within a list. Add no separators of your own.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"elements"'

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

- name: split-by-theme
  operations: [topic modeling, split and merge]
  forward: >-
    Share the slides of {file} among up to three smaller decks by theme, named deck-THEME.md. Keep each slide exactly,
    with its notes and the separator that follows it, if any; front matter stays with the first slide. Put a line
    "<!-- slide N -->" before each, giving its original place from 1.
  inverse: >-
    Merge the deck files into {file}, in the order of their "<!-- slide N -->" lines. Drop those lines, so that the
    file starts with the text of slide 1. Leave a blank line between slides, add no separator, and keep all else
    exactly.
  outputs: ["deck-*.md"]
  checks:
    - contains: "<!-- slide 1 -->"

- name: sort-by-title
  operations: [sorting, referencing]
  forward: >-
    Sort the slides of {file} alphabetically by title into library.md, untitled ones first. Keep each exactly, with
    its notes and the separator that follows it, if any; front matter stays with its slide. Put a line "<!-- id: X -->"
    before each, with the ids A, B, C and so on in the new order. In running-order.json, write the array of ids in
    the original order.
  inverse: >-
    Put the slides of library.md, each of which starts at a line "<!-- id: X -->", into the order of
    running-order.json as {file}. Drop those lines, so that the file starts with the first slide's own text. Leave a
    blank line between slides, add no separator, and keep all else exactly.
  outputs: [library.md, running-order.json]
  checks:
    - {file: library.md, contains: "<!-- id: A -->"}
    - {file: running-order.json, parses_as: json}
