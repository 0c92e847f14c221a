- name: to-csv
  operations: [format knowledge]
  forward: >-
    Convert {file} to contacts.csv, with a row for each contact and a column for every field that occurs, named as
    in ADIF, with ":" and its type letter if its tag has one. Keep values exactly, leading zeros included, and leave
    a cell empty where the field is absent. In notes.txt, under a line "HEADER", write each header field as
    NAME=value, or "(none)" if there is no <EOH>; under a line "REMARKS", write each line of text that stands outside
    any field.
  inverse: >-
    Write contacts.csv as the ADIF log {file}: a record for each row, ending in <EOR>, with a <NAME:length>value field
    for each cell that is not empty; a type letter in a column's name goes after the length. Begin with the lines
    under REMARKS in notes.txt, then each NAME=value under HEADER as such a field, and <EOH>; if HEADER says "(none)",
    write no <EOH>. Count every length exactly, and add no text or field of your own.
  outputs: [contacts.csv, notes.txt]
  checks:
    - {file: notes.txt, contains: REMARKS}
  measures:
    - {what: contacts, file: contacts.csv, new_form: '\n(?!.*<\w+:\d)[^\n,]*,', per_record: contact}
    - {what: fields, old_form: &field '<\w+:[1-9]\d*(?::\w)?>'}
    - records: all

- name: to-adx
  operations: [format knowledge]
  forward: >-
    Convert {file} to ADIF's XML form, {stem}.adx: an <ADX> element with a <HEADER> (only if the log has an <EOH>)
    and <RECORDS>, with a <RECORD> for each contact. Name each element after its field, APP_ and user-defined
    fields included, keep its value exactly, and put a type letter in the attribute TYPE. Write each line of text
    outside any field as an XML comment in its place.
  inverse: >-
    Convert {stem}.adx to the ADIF log {file}. Each element in <HEADER> or a <RECORD> becomes <NAME:length>value,
    with its TYPE, if any, after the length. End the header, if there is one, with <EOH> and each record with <EOR>.
    Each XML comment is a plain line of text in its place. Count every length exactly, and add nothing.
  outputs: ["{stem}.adx"]
  checks:
    - contains: "<RECORD>"
  measures:
    - {what: contacts, new_form: '<RECORD>', per_record: contact}
    - {what: fields, new_form: '</(?!(?:RECORDS?|HEADER|ADX)>)[\w.-]+>', per: *field}
    - records: all

- name: split-by-band
  operations: [split and merge, classification]
  forward: >-
    Split {file} by band into band-20m.adi, band-40m.adi and so on, named after the BAND value in lower case, and
    take the BAND field out of each contact. Contacts without one go in band-none.adi. Keep every other field
    exactly, and give these files no header. Write header.txt with a first line "# header", then the log's header
    with its <EOH>, if any, and any other text that stands outside a field.
  inverse: >-
    Merge the band-*.adi files into one ADIF log, {file}, sorted by date and time. Give each contact a BAND field,
    with its length, from its file's name, except in band-none.adi. Begin the log with header.txt without its first
    line. Keep all other fields exactly, and add nothing.
  outputs: [header.txt, "band-*.adi"]
  checks:
    - {file: "band-*.adi", parses_as: hamradio}
  measures:
    - {what: contacts with a band, file: "band-*m.adi", new_form: '(?i)<eor>', per: &band '(?i)<band:[1-9]\d*(?::\w)?>(\d[\d.]*)'}
    - {what: contacts, file: "band-*.adi", new_form: '(?i)<eor>', per_record: contact}
    - {what: band fields, old_form: *band}
    # The pattern matches once in a file, so this counts the files.
    - {what: bands, file: "band-*m.adi", new_form: '(?i)\A[\s\S]*?<eor>', per: *band, distinct: true}
    - {records: all, except_fields: BAND}

- name: kilohertz-and-japan-time
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    Rewrite {file} as {stem}-jst.adi for a club that keeps Japan time (UTC+9) and kilohertz. Replace each contact's
    QSO_DATE and TIME_ON with one field, APP_CLUB_JST, holding YYYY-MM-DD HH:MM:SS nine hours later; leave them if
    either is missing. Replace FREQ with APP_CLUB_KHZ, the exact frequency in kHz. Give the new fields their right
    lengths, and keep all other fields and text exactly.
  inverse: >-
    Write {stem}-jst.adi as the ADIF log {file}. Replace each APP_CLUB_JST, a time in UTC+9, with QSO_DATE (YYYYMMDD)
    and TIME_ON (HHMMSS) in UTC, and each APP_CLUB_KHZ with FREQ in MHz, without rounding. Give the new fields their
    right lengths, and keep all other fields and text exactly.
  outputs: ["{stem}-jst.adi"]
  checks:
    - parses_as: hamradio
    - contains: APP_CLUB_JST
  measures:
    - what: times
      new_form: '(?i)<APP_CLUB_JST:\d+(?::\w)?>\d{4}-\d\d-\d\d \d\d:\d\d'
      per: '(?i)<qso_date:8(?:[^<]*+<(?!eor>)){1,99}?time_on:[46]|<time_on:[46](?:[^<]*+<(?!eor>)){1,99}?qso_date:8'
    - {what: frequencies, new_form: '(?i)<APP_CLUB_KHZ:[1-9]', per: '(?i)<freq:[1-9]'}
    - {what: frequencies, old_form: '(?i)<(?:freq|app_club_khz):\d+(?::\w)?>([1-9]\d*\.\d+)'}
    - {records: all, except_fields: [QSO_DATE, TIME_ON, FREQ]}

- name: fast-entry-sheet
  operations: [string manipulation, format knowledge]
  forward: >-
    Rewrite {file} as the shorthand sheet {stem}.sheet, in which a field stays in force until it is changed. Write a
    line for each contact that starts with "QSO" and lists, as NAME="value", only the fields that differ from the
    contact before, and as -NAME each field that it no longer has; an empty field counts as absent. Write a type
    letter as NAME:T, a quotation mark in a value as \", a backslash as \\ and a line break as \n. If the log has an
    <EOH>, write its header fields first, on a line that starts with "HEADER". Write each line of text outside any
    field after "# ", in its place.
  inverse: >-
    Expand {stem}.sheet into the ADIF log {file}. Each "QSO" line is a contact that has all the fields of the one
    before, with NAME="value" setting a field and -NAME removing it; NAME:T gives a type letter, and \", \\ and \n are
    escapes. Write every field as <NAME:length>value with its exact length, and end each contact with <EOR>. A
    "HEADER" line holds the fields before <EOH>, which contacts do not inherit. A line after "# " is plain text to
    write in its place. Add nothing.
  outputs: ["{stem}.sheet"]
  checks:
    - pattern: '^QSO\b'
  measures:
    - {what: contacts, new_form: '^QSO\b', per_record: contact}
    - {what: fields, old_form: *field}
    # A value that the next contact has too: the first form is the log's, and the second the sheet's.
    - what: repeated values
      old_form: >-
        (?x) < (?=\w+:\d+>([^<\n]*[^<\s])) (\w+:\d+>\1) \s*+
        (?= (?:<(?!(?i:eo[rh])>)[^<]*+){0,99}+ <(?i:eor)>[^<]*+ (?:<(?!(?i:eor)>)[^<]*+){0,99}? <\2\s*< )
        | [ ] (?=\w+="([^"\\\n]*)") (\w+="\3") (?=.*+\nQSO.*?[ ]\4)
      skip: '^HEADER .*="'
    - records: all
