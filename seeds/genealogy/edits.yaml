- name: to-xml
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.xml, with the root element <gedcom>. Each line becomes an element named after its tag
    and nested by its level. A record's id goes in the attribute "id", a pointer in "ref" (both without the @ signs)
    and any other value in "value". Join CONC and CONT lines into the value, with &#10; for each CONT. Keep every
    tag, header and trailer included, and put a line that is not GEDCOM in a <raw value="..."/> element.
  inverse: >-
    Convert {stem}.xml to the GEDCOM file {file}. Each element under the root is a line whose tag is its name and
    whose level is its depth, from 0. "id" is the record's id and "ref" a pointer, both between @ signs; "value" is
    the value, with a CONT line for each line break. A <raw> element's value is a line to write as it stands. Add
    nothing.
  outputs: ["{stem}.xml"]
  checks:
    - contains: "<gedcom"
  measures:
    - {what: lines, new_form: '<(?!gedcom)[A-Za-z_]\w*[\s/>]', per: '^[ \t]*\d\d? +(?!CON[CT]\b)[@\w]'}
    - {what: pointers, new_form: '\sref\s*=', per: '^[ \t]*[1-9] +(?!CON[CT]\b)\w+ @[^@#\s]+@ *$'}
    - records: all

- name: gazetteer
  operations: [referencing, sorting]
  forward: >-
    List every distinct PLAC value of {file} in places.tsv, under the tab-separated header code, place, with codes L1,
    L2 and so on. Write each place with its comma-separated parts reversed, largest first, keeping each part's
    spelling, and join the parts with " > ", or with ">" where the comma had no space after it. Sort the places
    alphabetically as they are then written. List every distinct surname (between the slashes of a NAME) in
    surnames.tsv, under the header code, surname, with codes N1, N2 and so on. Write the tree to coded.ged with each
    of them replaced by # and its code, such as #L1 or /#N1/, and all else exactly as it is.
  inverse: >-
    Write coded.ged as {file}. Replace each #L code with its place from places.tsv, reversing the parts so that the
    smallest comes first, with ", " for each " > " and "," for each bare ">". Replace each #N code with its surname
    from surnames.tsv. Keep everything else exactly.
  outputs: [coded.ged, places.tsv, surnames.tsv]
  checks:
    - {file: coded.ged, parses_as: genealogy}
  measures:
    - what: places and surnames
      file: coded.ged
      new_form: '(?:PLAC +#L|/#N)\d+'
      per: '^[ \t]*(?:\d+ PLAC +\S|1 NAME [^/\n]*/[^/\s][^/\n]*/)'
    - {what: listed places, file: places.tsv, new_form: '^"?#?L(\d+)"?\t', per: '^[ \t]*\d+ PLAC +(\S.*)', distinct: true}
    - what: places with several parts
      file: places.tsv
      new_form: '^"?#?L(\d+)"?\t.*>'
      per: '^[ \t]*\d+ PLAC +(\S.*,.*)'
      distinct: true
    - what: listed surnames
      file: surnames.tsv
      new_form: '^"?#?N(\d+)"?\t'
      per: '^[ \t]*1 NAME [^/\n]*/([^/\s][^/\n]*)/'
      distinct: true
    - {what: places, file: places.tsv, in_order: '^"?#?L\d+"?\t"?(.*?)"?$'}
    - records: all

- name: relations-table
  operations: [split and merge, referencing]
  forward: >-
    Take the kinship links out of {file}. In relations.csv, with the header family,person,role,stated_in, write one
    row for each person's place in a family, with ids without the @ signs. The role is husband, wife or child (or
    spouse, if only a FAMS line states it); stated_in is "both", "family" or "person", by which records hold the
    pointer. Write the tree to records.ged without those HUSB, WIFE, CHIL, FAMS and FAMC lines. A pointer line that
    has lines under it stays in records.ged and does not count for stated_in. Keep all else exactly.
  inverse: >-
    Rebuild the GEDCOM file {file} from records.ged and relations.csv. For each row whose stated_in is "both" or
    "family", add a level 1 HUSB, WIFE or CHIL pointer to the person in the family's record. For each whose
    stated_in is "both" or "person", add a level 1 pointer to the family in the person's record: FAMC for a child,
    else FAMS. Keep all other lines exactly.
  outputs: [records.ged, relations.csv]
  checks:
    - {file: relations.csv, pattern: 'family"?,"?person"?,"?role'}
  measures:
    - what: links
      file: records.ged
      old_form: '^[ \t]*1 ((?:HUSB|WIFE|CHIL|FAMS|FAMC) @[^@\s]+@)(?!\s*[2-9] )'
    - what: links in families
      file: relations.csv
      new_form: '(?:husband|wife|child)"?, ?"?(?:both|family)'
      per: '^[ \t]*1 (?:HUSB|WIFE|CHIL) @[^@\s]+@(?!\s*[2-9] )'
    - what: links in people
      file: relations.csv
      new_form: '(?:husband|wife|child|spouse)"?, ?"?(?:both|person)'
      per: '^[ \t]*1 FAM[CS] @[^@\s]+@(?!\s*[2-9] )'
    - records: all

- name: split-by-century
  operations: [split and merge, classification, sorting]
  forward: >-
    Split {file} by century of birth. Put each INDI record, whole, into people-1800s.ged, people-1900s.ged and so on
    by the first year in its birth date, or else its christening date, or into people-undated.ged, sorted by that
    year. Put all other records and lines, header and trailer included, into rest.ged. Change no line, and give the
    people files no header or trailer.
  inverse: >-
    Merge rest.ged and the people-*.ged files into one GEDCOM file, {file}, with all the people after the header
    record, in order of id. Change no line, and add none.
  outputs: [rest.ged, "people-*.ged"]
  checks:
    - {file: "people-*.ged", parses_as: genealogy}
  measures:
    - what: people with a year of birth
      file: "people-*00s.ged"
      new_form: &person '^[ \t]*0 @[^@\s]+@ INDI'
      per: &born >-
        (?x) ^[ \t]*0[ ]@[^@\s]+@[ ]INDI.*\n (?:\s*+[1-9].*\n)*? [ \t]*1[ ]BIRT.*\n (?:\s*+[2-9].*\n)*?
        [ \t]*2[ ]DATE[ ] (?!.*(?:B\.?C|@\#)) [^\d\n]*+ (?:\d\d?[ ][A-Za-z]+[ ])? (\d{4})\b
    - {what: people, file: "people-*.ged", new_form: *person, per_record: person}
    - {what: people, file: rest.ged, old_form: *person}
    - {what: people, file: "people-*00s.ged", in_order: *born, by: number}
    - records: all

- name: readable-outline
  operations: [format knowledge, domain knowledge, string manipulation]
  forward: >-
    Rewrite {file} as the Markdown outline {stem}.md, for a relative who does not know GEDCOM. Each record is a "##"
    heading with its id, if any, between its @ signs, its type and any value. Each line under it is a bullet "Label:
    value", nested by level, with a plain English label in place of the tag, a different one for each tag. In a DATE,
    write each day, three-letter month and four-digit year as YYYY-MM-DD, keeping words such as ABT and all other
    dates as they are. Join CONC lines to their value, and write each CONT as <br>. Keep all other values exactly,
    slashes and pointers included. End with a table "Legend" of every label and type with its tag. Keep a line that is
    not GEDCOM as a bullet "Raw: line".
  inverse: >-
    Write the outline {stem}.md as the GEDCOM file {file}. Each "##" heading is a level 0 record (any id, its type and
    any value) and each bullet a line at its depth, from 1; the Legend table gives the tags and is not itself a
    record. Write YYYY-MM-DD in a date as D MON YYYY, and start a CONT line at each <br>. A "Raw" bullet is a line to
    write as it stands. Keep all other values exactly, and add nothing.
  outputs: ["{stem}.md"]
  checks:
    - contains: Legend
  measures:
    - what: lines
      new_form: '^[ \t]*[-*+] +(?!\**(?:NAME|SEX|BIRT|DEAT|DATE|PLAC|FAM[CS]|HUSB|CHIL|MARR)\b)\S'
      per: '^[ \t]*[1-9]\d? +(?!CON[CT]\b)\w'
    - {what: headings, new_form: '^## ', per: '^[ \t]*0 +[@\w]'}
    - what: dates
      new_form: '\d{4}-\d\d-\d\d'
      per: '\b\d\d? (?:JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC) \d{4}(?![\d/])'
      within: '^[ \t]*\d+ DATE [^@(\n]*'
    - {records: all, except_fields: "*DATE"}
