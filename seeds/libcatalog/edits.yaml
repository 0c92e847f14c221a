- name: to-mnemonic
  operations: [format knowledge, domain knowledge]
  forward: >-
    Convert the MARCXML file {file} to mnemonic MARC as {stem}.mrk, with a blank line between records. A field is
    one line: "=", its tag (LDR for the leader), two spaces, and then a control field's data, or a data field's two
    indicators and each subfield as "$", code and text. Write each blank in the leader, a control field, an
    indicator or field 010 as a backslash, and a dollar sign in the data as [dollar]. Write to frame.xml the root
    element with its attributes and namespace declarations, and all comments. If the root is a collection, it holds
    one <?records?> in place of the records; if it is a record, it is left empty. Add a line to extras.txt for any
    attribute of a record or field that has no place here, and for any element that is not MARC, saying where it
    belongs; write "none" if there is none.
  inverse: >-
    Convert the mnemonic MARC in {stem}.mrk to the MARCXML file {file}. Blank lines part the records. A line gives a
    tag (LDR is the leader; 001 to 009 are control fields) and then the data, or two indicators and subfields that
    each start with "$" and a code. A backslash in the leader, a control field, an indicator or field 010 is a
    blank, and [dollar] is a dollar sign. frame.xml gives the root element and the comments: the records go in place
    of <?records?>, or, if the root is itself a record, the fields go inside it. Put back whatever extras.txt lists.
    Keep all text and punctuation exactly.
  outputs: ['{stem}.mrk', frame.xml, extras.txt]
  checks:
    - {file: '{stem}.mrk', pattern: '^=\w{3}  '}
    - {file: frame.xml, parses_as: xml}
  measures:
    - what: fields
      file: "{stem}.mrk"
      new_form: '^=\w{3} '
      per: '<(?:\w+:)?(?:leader|controlfield|datafield)\b'
      skip: &comments '<!--[\s\S]*?(?:-->|\Z)'
    - {what: subfields, file: "{stem}.mrk", new_form: '\$\w', per: &subfield '<(?:\w+:)?subfield\b', skip: *comments}
    # Data fields are left out, since a subfield's code runs into its first word.
    - records: [leader, "controlfield*", comment]

- name: to-marc-in-json
  operations: [format knowledge]
  forward: >-
    Convert the MARCXML file {file} to MARC-in-JSON as {stem}.json: an array of records, each with its "leader", if
    any, and "fields". A control field is an object that maps its tag to its text. A data field maps its tag to an
    object with "ind1", "ind2" and "subfields", a list of objects that each map one code to its text. Keep the
    order, and every blank. Write to frame.xml the root element with its attributes and namespace declarations, and
    all comments. If the root is a collection, it holds one <?records?> in place of the records; if it is a record,
    it is left empty. Add a line to extras.txt for any attribute of a record or field that has no place here, and
    for any element that is not MARC, saying where it belongs; write "none" if there is none.
  inverse: >-
    Convert the MARC-in-JSON records in {stem}.json to the MARCXML file {file}, keeping the order of subfields and
    every blank and punctuation mark. frame.xml gives the root element and the comments: the records go in place of
    <?records?>, or, if the root is itself a record, the fields go inside it. Put back whatever extras.txt lists.
  outputs: ['{stem}.json', frame.xml, extras.txt]
  checks:
    - {file: '{stem}.json', parses_as: json}
    - {file: '{stem}.json', contains: '"fields"'}
    - {file: frame.xml, parses_as: xml}
  measures:
    - {what: subfields, file: "{stem}.json", new_form: '\{\s*"\w"\s*:', per: *subfield, skip: *comments}
    - what: fields
      file: "{stem}.json"
      new_form: '"\w{3}"\s*:'
      per: &field '<(?:\w+:)?(?:controlfield|datafield)\b'
      skip: *comments
    - records: all

- name: subfields-by-tag
  operations: [sorting, format knowledge]
  forward: >-
    List the MARCXML file {file} in subfields.csv, under the header tag,record,field,ind1,ind2,place,code,value,
    with a row for each subfield, control field and leader (tag LDR). record is the record's place in the file,
    field the field's place in its record, and place the subfield's in its field, all from 1. Sort the rows by tag,
    then record, field and place. Write a blank indicator as #, and quote every value, keeping its blanks. Write to
    frame.xml the root element with its attributes and namespace declarations, and all comments. If the root is a
    collection, it holds one <?records?> in place of the records; if it is a record, it is left empty. Add a line to
    extras.txt for any attribute of a record or field that has no place here, and for any element that is not MARC,
    saying where it belongs; write "none" if there is none.
  inverse: >-
    Rebuild the MARCXML file {file} from subfields.csv. Group the rows by record and field, and order them by those
    numbers and then by place. Tag LDR is the leader, a row with no code is a control field, and the indicator # is
    a blank. Keep every value exactly, blanks included. frame.xml gives the root element and the comments: the
    records go in place of <?records?>, or, if the root is itself a record, the fields go inside it. Put back
    whatever extras.txt lists.
  outputs: [subfields.csv, frame.xml, extras.txt]
  checks:
    - {file: subfields.csv, pattern: '^"?tag"?,"?record"?,"?field"?'}
    - {file: frame.xml, parses_as: xml}
  measures:
    - what: rows
      file: subfields.csv
      new_form: '^"?\w{3}"?, ?"?\d+"?,'
      per: '<(?:\w+:)?(?:leader|controlfield|subfield)\b'
      skip: *comments
    - {what: rows, file: subfields.csv, in_order: '^"?(\d{3})"?, ?"?\d+"?,', by: number}
    - records: all

- name: split-by-function
  operations: [split and merge, classification, domain knowledge]
  forward: >-
    Split the MARCXML file {file} by what its fields do. Move every data field tagged 1XX, 6XX, 7XX or 8XX to
    access.xml, and every one tagged 2XX to 5XX to description.xml. Each of these is a collection with the original
    namespace declarations and one record for each original record, in order, even if it is empty. What remains,
    with all comments, goes in control.xml. Change no field.
  inverse: >-
    Merge three MARCXML files into {file}. control.xml gives the root, the comments and the records. Add to its Nth
    record the fields of the Nth record of description.xml and of access.xml, and sort each record's data fields by
    tag. Change no field, and keep every blank.
  outputs: [control.xml, description.xml, access.xml]
  checks:
    - {parses_as: libcatalog}
  measures:
    - {what: fields, file: control.xml, old_form: 'datafield\b[^<>]*?\stag\s*=\s*["'']([1-8]\d\d)', skip: *comments}
    - what: access fields
      file: access.xml
      new_form: &access 'datafield\b[^<>]*?\stag\s*=\s*["''][1678]\d\d'
      per: *access
      skip: *comments
    - what: descriptive fields
      file: description.xml
      new_form: &description 'datafield\b[^<>]*?\stag\s*=\s*["''][2-5]\d\d'
      per: *description
      skip: *comments
    - records: all

- name: name-the-fields
  operations: [domain knowledge, referencing, string manipulation]
  forward: >-
    Make the MARCXML file {file} readable, as labelled.xml. Rename each controlfield and datafield after what its
    tag means in MARC 21 (245 could be titleStatement), with a different name for each tag, and drop its tag
    attribute. Rename each subfield "sub-" followed by its code, and drop its code attribute. List the names in
    tags.csv under the header name,tag,element, where element is controlfield or datafield. Keep the indicators,
    every blank, the comments and all else exactly.
  inverse: >-
    Turn labelled.xml into the MARCXML file {file}. An element listed in tags.csv becomes the controlfield or
    datafield given there, with that tag attribute, and an element sub-X becomes a subfield with the code X, all in
    the root's namespace. Keep the indicators, every blank, the comments and all else exactly.
  outputs: [labelled.xml, tags.csv]
  checks:
    - {file: labelled.xml, parses_as: xml}
    - {file: labelled.xml, pattern: '<(\w+:)?sub-\w'}
    - {file: tags.csv, pattern: '^"?name"?,"?tag"?,"?element"?'}
  measures:
    - {what: fields, file: labelled.xml, old_form: *field, skip: *comments}
    - {what: subfields, file: labelled.xml, new_form: '<(?:\w+:)?sub-\w', per: *subfield, skip: *comments}
    - what: tags
      file: tags.csv
      new_form: ', ?"?(\w{3})"?, ?"?(?:control|data)field'
      per: 'field\b[^<>]*?\stag\s*=\s*["''](\w{3})'
      distinct: true
      skip: *comments
    - records: all
