- name: up-a-tone
  operations: [domain knowledge, numerical reasoning]
  forward: >-
    Transpose {file} up a major second by rewriting every note, chord and key signature, without adding \transpose,
    and write it as transposed.ly. Spell each note on the next letter name, and keep the octave marks right (move the
    starting pitch of each \relative too). Leave the arguments of any \transpose or \fixed, and all durations, marks,
    lyrics, text and comments, as they are. Begin with the line "% up a major second".
  inverse: >-
    Transpose transposed.ly down a major second by rewriting every note, chord and key signature, without adding
    \transpose. Spell each note on the letter name below, and keep the octave marks right (move the starting pitch of
    each \relative too). Leave the arguments of any \transpose or \fixed, and all durations, marks, lyrics, text and
    comments, as they are. Remove the first line, "% up a major second", and write {file}.
  outputs: [transposed.ly]
  checks:
    - parses_as: musicsheet
    - contains: "% up a major second"
  measures:
    # A phrase is a note with its duration and the next seven items. A changed one can equal another by chance.
    - &phrases
      what: phrases
      verbatim: '(?<![\w\\.#-])(?:[a-h]|do|re|mi|fa|sol|la|si)(?:[ei]?s|[bdfx]){0,2}['',]*[!?]?\d\S*+(?:\s+\S+){7}'
      # Comments, strings, Scheme, markup, and the blocks of lyrics, chord names and drums.
      skip: &text >-
        (?x) %\{[\s\S]*?(?:%\}|\Z) | %.* | "(?:\\.|[^"\\])*+"? | \#'?\(.* | \\markup\b.*
        | \\(?:lyric|addlyric|chord|drum(?:s|mode))\w*[^{}]*+\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\}?)*+\}?)*+
      slack: 0.15
    # Only a note with a written duration is certainly a note. The slack is for names in other languages.
    - &notes
      what: notes
      new_form: &note '(?<![\w\\.#-])(?:[a-h]|do|re|mi|fa|sol|la|si)(?:[ei]?s|[bdfx]){0,2}['',]*[!?]?\d'
      per: *note
      skip: *text
      slack: 0.05
    - &records {records: [comment, setting, syllable, markup], except_fields: in, words_only: true}

- name: scientific-pitch
  operations: [format knowledge, domain knowledge]
  forward: >-
    Rewrite {file} as {stem}.notes, with each note as PITCH:DURATION in scientific pitch notation (middle C is C4; #
    and b are the accidentals), such as F#4:8. for a dotted quaver. Work out every octave, give every note, rest and
    chord its duration (r:4, <C4 E4>:2), and remove \relative and \fixed with their starting pitches, keeping their
    braces. Keep all marks, commands with their arguments, lyrics, \chordmode and \drummode blocks and comments as
    they are.
  inverse: >-
    {stem}.notes is LilyPond in which notes are written PITCH:DURATION in scientific pitch notation (C4 is middle C,
    c' in LilyPond), and rests and chords likewise. Write it as the LilyPond file {file} in absolute octaves, with
    Dutch note names unless it selects another language. Keep all braces, marks, commands, lyrics and comments.
  outputs: ["{stem}.notes"]
  checks:
    - pattern: '[A-G][#b]*\d>?:\d'
    - lacks_pattern: '^[^%\n]*\\relative'
  measures:
    - {what: notes, old_form: *note, skip: *text}
    - {what: notes, new_form: '\b[A-G][#b]*-?\d[!?]?:[\d\\]', per: *note, skip: *text}
    - *records

- name: halve-note-values
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    Make an edition of {file} in halved note values, as halved.ly. Halve every written duration of a note, rest,
    chord, skip, syllable, \partial and \tempo (4 becomes 8, 2. becomes 4., \breve becomes 1), and double the lower
    number of each \time. If the very first note has no duration, give it 8. Leave tuplet fractions, multipliers,
    tremolos, Scheme, text and comments alone. Begin with the line "% note values halved".
  inverse: >-
    halved.ly is in halved note values. Double every written duration of a note, rest, chord, skip, syllable, \partial
    and \tempo (8 becomes 4, 4. becomes 2., 1 becomes \breve), and halve the lower number of each \time. Leave tuplet
    fractions, multipliers, tremolos, Scheme, text and comments alone. Remove the first line, "% note values halved",
    and write {file}.
  outputs: [halved.ly]
  checks:
    - parses_as: musicsheet
    - contains: "% note values halved"
  measures:
    - *phrases
    - *notes
    - *records

- name: parts-in-files
  operations: [split and merge, referencing]
  forward: >-
    Move each top-level variable definition and each \score block of {file}, whole and with the comments inside it,
    into its own file, named part-01.ily, part-02.ily and so on. Write main.ly with everything else where it stands,
    and a line \include "part-NN.ily" in the place of each. If there are none, move the music itself to part-01.ily.
  inverse: >-
    Flatten main.ly into the single LilyPond file {file}, replacing each \include of a part-NN.ily file with that
    file's content. Keep any other \include, every comment, and the order.
  outputs: [main.ly, "part-*.ily"]
  checks:
    - {file: main.ly, contains: '\include "part-01.ily"'}
  measures:
    - what: definitions and scores
      file: main.ly
      new_form: '\\include\s*"part-\d+\.ily"'
      per: &part '^(?:[A-Za-z]+ *=|\\score\b)'
      skip: &settings >-
        (?x) %\{[\s\S]*?(?:%\}|\Z) | \\(?:header|paper|layout|midi|with|book\w*)\s*\{(?:[^{}\n]*\}|[\s\S]*?(?:^\}|\Z))
    - {what: files, file: "part-*.ily", new_form: '\A\s*\S', per: *part, skip: *settings}
    - records: all

- name: rhythm-apart
  operations: [split and merge, string manipulation]
  forward: >-
    Separate the pitches of {file} from its rhythm. In rhythm.txt, keep the file as it is, but write "@" in place of
    each note's name, octave marks and any ! or ?, and of each whole chord; rests, durations, marks, lyrics, comments
    and the arguments of \key, \relative and \transpose stay. End each line that has such an "@" with a label "%L1",
    "%L2" and so on. In pitches.txt, write a line for each label, such as "L1: g a' <c e>", with what was removed,
    exactly.
  inverse: >-
    In each line of rhythm.txt that ends with a label such as "%L1", replace the "@" signs that stand for notes, from
    left to right, with the pitches and chords listed for that label in pitches.txt, and remove the label. Keep all
    else exactly, and write the LilyPond file {file}.
  outputs: [rhythm.txt, pitches.txt]
  checks:
    - {file: rhythm.txt, contains: "%L1"}
    - {file: pitches.txt, pattern: '^L1:'}
  measures:
    - {what: notes, file: rhythm.txt, old_form: *note, skip: *text}
    - {what: notes, file: rhythm.txt, new_form: '@\d', per: *note, skip: *text}
    - what: lines
      file: pitches.txt
      new_form: '^L\d+:'
      per: '(?<![\w\\.#-])(?:[a-h]|do|re|mi|fa|sol|la|si)(?:[ei]?s|[bdfx]){0,2}['',]*[!?]?\d.*'
      skip: *text
    - *records
