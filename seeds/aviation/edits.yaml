- name: to-json
  operations: [format knowledge, domain knowledge]
  forward: >-
    Convert {file} to notams.json, an object with "notams" and "other_lines" (every line outside a NOTAM, exactly).
    Give each NOTAM its "id" and, where it has them, "type" (new, replacement or cancellation), "refers_to", "q" (fir,
    code, traffic, purpose, scope, lower, upper and area, as written), "location", "from" and "until" (as
    20YY-MM-DDTHH:MMZ; PERM or any other word stays), "estimated": true for an EST, "schedule", "text" (exactly),
    "lower_limit", "upper_limit", "created" and "source". Mark one that starts with "!" as "domestic": true: its id is
    its first two words, without the "!", its location is the third, and its times end it.
  inverse: >-
    Write notams.json as the bulletin {file}: first its "other_lines", then the NOTAMs, with a blank line before each.
    Use the ICAO format: the id and NOTAMN, NOTAMR or NOTAMC with any "refers_to"; Q) with its parts joined by
    slashes; A) location, B) from and C) until as YYMMDDHHMM, with EST if estimated; D) schedule; E) text; F) and G)
    limits; CREATED: and SOURCE: lines. Leave out what a NOTAM lacks. A "domestic" one is a single line, "!ID LOCATION
    TEXT FROM-UNTIL", with its times as YYMMDDHHMM too.
  outputs: [notams.json]
  checks:
    - parses_as: json
    - contains: '"notams"'
  measures:
    - {what: NOTAMs, new_form: '"id"\s*:', per_record: NOTAM}
    - {what: starts, new_form: '"from"\s*:\s*"\d{4}-\d\d-\d\dT', per: &starts '\bB\) ?\d{10}|^[ \t]*!.* \d{10}-'}
    - {what: Q lines, new_form: '"fir"\s*:', per: '\bQ\) ?[A-Z]{4} ?/'}
    - {records: all, except_fields: [type, from, until]}

- name: start-and-duration
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Rewrite {file} as durations.txt, starting with a new line "VALIDITY AS START AND DURATION". Replace each item B)
    with "START 20YY-MM-DD HH:MM", and each item C) that is a time with "LASTS 3d 4h 30m", the exact time from the
    start, keeping any EST after it. C) PERM becomes "LASTS PERM". In a NOTAM that starts with "!", replace the
    closing FROM-UNTIL times in the same way. Keep all else exactly, including the schedules and any times inside a
    text.
  inverse: >-
    Restore the NOTAM bulletin {file} from durations.txt. Drop the first line, "VALIDITY AS START AND DURATION".
    Each "START date time" becomes item "B) YYMMDDHHMM". Each "LASTS" duration becomes item "C) YYMMDDHHMM", the
    start plus that duration, keeping any EST; "LASTS PERM" becomes "C) PERM". In a NOTAM that starts with "!",
    write the two as "YYMMDDHHMM-YYMMDDHHMM" instead, with no item letters. Keep all else exactly.
  outputs: [durations.txt]
  checks:
    - contains: VALIDITY AS START AND DURATION
  measures:
    - {what: starts, new_form: '\bSTART\s+\d{4}-\d\d-\d\d', per: *starts}
    - what: ends
      new_form: '\bLASTS\s+(?:-?\d+ ?[dhm]|PERM)'
      per: '\bC\) ?(?:\d{10}|PERM)|^[ \t]*!.* \d{10}-(?:\d{10}|PERM)'
    - {records: all, except_fields: [from, until]}

- name: expand-contractions
  operations: [context expansion, referencing, domain knowledge]
  forward: >-
    Make {file} readable by passengers, as readable.txt. In the text of each NOTAM (item E, or all after the
    location in one that starts with "!"), replace every aviation contraction, such as RWY, CLSD or U/S, with its
    meaning in lower case between double angle brackets, such as <<runway>>. Keep all other words, items and lines
    exactly. In glossary.csv, under the header meaning,contraction, list each meaning once; two contractions must
    never share a meaning.
  inverse: >-
    In readable.txt, replace each phrase between double angle brackets, and the brackets, with the contraction
    that glossary.csv gives for it. Keep everything else exactly, and save the NOTAM bulletin as {file}.
  outputs: [readable.txt, glossary.csv]
  checks:
    - {file: glossary.csv, pattern: 'meaning"?, ?"?contraction'}
  measures:
    # Only common contractions are counted, since it is a matter of opinion whether ILS or FT is one.
    - what: contractions
      file: readable.txt
      old_form: &contraction >-
        \b(?:RWY|TWY|CLSD|AVBL|U/S|ACFT|BTN|FLT|TWR|THR|HGT|ELEV|LGTD?|BLW|ABV|OBST|APN|APCH|PSN|WI|FM|CTC|MAINT|SVC)\b
      within: &text >-
        (?:\bE\)|^[ \t]*!\S+ \S+ \S+)(?:(?![FG]\)|CREATED:|SOURCE:)(?:.|\n[ \t]*+(?![\n!=-]|\S+ NOTAM[NRC])))*+
    - {what: contractions, file: readable.txt, new_form: '<<[^<>]+>>', per: *contraction, within: *text}
    - records: all

- name: by-subject
  operations: [classification, split and merge]
  forward: >-
    Sort the NOTAMs of {file} by subject into subject-movement-area.txt, subject-navigation.txt, subject-services.txt,
    subject-airspace.txt, subject-obstacles.txt and subject-other.txt, leaving out files that would be empty. Copy
    each exactly, under a new line "PRIORITY: HIGH", "PRIORITY: MEDIUM" or "PRIORITY: LOW", by its effect on a flight.
    Write manifest.txt with a line "ORDER" and then the ids, one on each line, in their present order, with every line
    that is outside a NOTAM in its place among them, exactly, after "> ".
  inverse: >-
    Merge the subject-*.txt files into the bulletin {file}, in the order that manifest.txt gives under "ORDER".
    Copy each NOTAM exactly, without the PRIORITY line above it, and with a blank line before and after. A
    manifest line that starts with "> " is text to write in that place, without the prefix.
  outputs: ["subject-*.txt", manifest.txt]
  checks:
    - {file: "subject-*.txt", pattern: '^PRIORITY: (HIGH|MEDIUM|LOW)'}
    - {file: manifest.txt, contains: ORDER}
  measures:
    - {what: NOTAMs, file: "subject-*.txt", new_form: '^PRIORITY: *(?:HIGH|MEDIUM|LOW)', per_record: NOTAM}
    - {what: ids, file: manifest.txt, new_form: '^(?!>).*\d/\d\d', per_record: NOTAM}
    - {what: runway and taxiway NOTAMs, file: subject-movement-area.txt, new_form: &paved '/QM[RX]L[CT]/', per: *paved}
    - {what: obstacle NOTAMs, file: subject-obstacles.txt, new_form: &obstacle '/QOBCE/', per: *obstacle}
    - records: all

- name: qualifier-table
  operations: [split and merge, sorting, referencing]
  forward: >-
    Move the machine-readable parts of {file} into qualifiers.csv, with the header
    id,fir,code,traffic,purpose,scope,lower,upper,area,created,source,location and a row for each NOTAM, sorted by
    code and then id. Copy the eight parts of its Q line and its CREATED and SOURCE values exactly, leaving a cell
    empty where it has none. In a NOTAM that starts with "!", the id is its first two words, without the "!", and the
    third moves to location. Write everything else, the ids included, exactly and in its present order, to
    notices.txt.
  inverse: >-
    Rebuild the bulletin {file} from notices.txt and qualifiers.csv. Before each NOTAM's first item, insert a line "Q)
    fir/code/traffic/purpose/scope/lower/upper/area" from the row with its id, unless all eight are empty. End it with
    the lines "CREATED: ..." and "SOURCE: ..." where those cells are filled. A filled location goes straight after the
    NOTAM's number. Keep all else exactly.
  outputs: [qualifiers.csv, notices.txt]
  checks:
    - {file: qualifiers.csv, pattern: 'id"?, ?"?fir"?, ?"?code'}
  measures:
    - {what: NOTAMs, file: qualifiers.csv, new_form: '^"?[!(]?[\w ]*\d/\d+"?,', per_record: NOTAM}
    - what: Q lines and stamps
      file: notices.txt
      old_form: '\bQ\) ?[A-Z]{4} ?/\S*|^[ \t]*(?:CREATED|SOURCE):.*'
      within: '^[ \t]*\(?[A-Z]?\d+/\d\d NOTAM[NRC].*(?:\n[ \t]*[^\s=-].*)*'
    - {what: rows, file: qualifiers.csv, in_order: '^[^,\n]*,[^,\n]*, ?"?(Q[A-Z]{4})'}
    - records: all
