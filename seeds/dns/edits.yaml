- name: to-provider-json
  operations: [format knowledge, numerical reasoning]
  forward: >-
    Convert {file} to {stem}.json for a DNS provider's API: an object with "rrsets", an array of objects with "name",
    "class", "type", "ttl" (the effective one, in seconds) and "values" (the data of each record in zone file syntax).
    Write every name in full, with its final dot, also inside the data; if the file never names its origin, leave
    names relative to it. Records with different TTLs go in different objects. Put the text of every comment, trailing
    ones too, without its opening semicolon, a line at a time in an array "comments", and every $INCLUDE, $GENERATE or
    unreadable line in an array "other", each after the $ORIGIN and $TTL lines in force there.
  inverse: >-
    Write {stem}.json as the zone file {file}: a record for each of the "values" of each rrset, with its name, TTL,
    class and type exactly as given. Write each of the "comments" on its own line after a semicolon, and the lines of
    "other" last, as they are. Add no record or comment.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"rrsets"'
  measures:
    - what: records
      new_form: '[\[,]\s*"(?:[^"\\\n]|\\.)*+"(?=\s*[,\]])'
      per_record: "* record"
    # One owner may be written in several ways.
    - what: owners
      new_form: '"name"\s*:\s*"([^"\n]*)"'
      per: '^([\w*]\S*)[ \t]+\S'
      skip: &comments_and_data ';.*|"(?:[^"\\\n]|\\.)*+"|\((?:;.*|[^();])*+\)?'
      distinct: true
      slack: 0.1
    - records: all

- name: split-by-purpose
  operations: [split and merge, classification]
  forward: >-
    Split {file} by record type into part-authority.zone (SOA, NS, DS and other DNSSEC records), part-addresses.zone
    (A, AAAA, CNAME, PTR), part-mail.zone (MX, TXT, SPF) and part-other.zone, writing only those that get a record.
    Give every record its owner and its effective TTL explicitly, and every name in full, with its final dot, if the
    origin is known, so that no $ORIGIN or $TTL is needed. Keep every comment, trailing ones too, once, unchanged,
    near its records. Put any $INCLUDE, $GENERATE or unreadable line last in part-other.zone, after the $ORIGIN and
    $TTL lines in force there.
  inverse: >-
    Merge the part-*.zone files into one zone file, {file}, with the SOA first and the records grouped by owner. If
    the names are written in full, set $ORIGIN to the zone's name and shorten the names under it. Keep every record's
    TTL and data, every comment line unchanged, and any $INCLUDE or $GENERATE under its own $ORIGIN and $TTL. Add no
    comment.
  outputs: ["part-*.zone"]
  checks:
    - parses_as: dns
  measures:
    - what: records
      new_form: '(?i)^[^\s;$]\S*[ \t]+(?:(?:IN|CH|HS)[ \t]+)?\d\w*[ \t]+[a-z]'
      per_record: "* record"
    - what: owners
      new_form: '^(?![;$])\S*\.[ \t]'
      per: '^[\w*@]\S*[ \t]+\S'
      within: &known_origin '^\$ORIGIN[ \t]+\S*\.(?!\S)[\s\S]*'
      skip: *comments_and_data
    - what: address records
      file: part-addresses.zone
      new_form: '(?i)^[^;\n"]*[ \t](?:A|AAAA|CNAME|PTR)[ \t]'
      per_record: [A record, AAAA record, CNAME record, PTR record]
    - what: mail records
      file: part-mail.zone
      new_form: '(?i)^[^;\n"]*[ \t](?:MX|TXT|SPF)[ \t]'
      per_record: [MX record, TXT record, SPF record]
    - what: authority records
      file: part-authority.zone
      new_form: '(?i)^[^;\n"]*[ \t](?:SOA|NS|DS)[ \t]'
      per_record: [SOA record, NS record, DS record]
    - records: all

- name: address-inventory
  operations: [referencing, numerical reasoning]
  forward: >-
    Move the addresses of {file} to an inventory. In hosts.csv, with the header variable,family,hex, give each
    distinct address in an A or AAAA record one row: a variable H1, H2 and so on, the family 4 or 6, and the address
    as 8 or 32 hexadecimal digits. Write the zone to {stem}.tmpl with each of those addresses replaced by its
    variable between angle brackets, such as <H1>. Keep all else exactly, including addresses in comments and in
    other records.
  inverse: >-
    Write {stem}.tmpl as the zone file {file}, replacing each variable such as <H1> with its address from hosts.csv,
    where it is given in hexadecimal: in dotted decimal for family 4, and in the usual IPv6 notation for family 6.
    Keep all else exactly.
  outputs: ["{stem}.tmpl", hosts.csv]
  checks:
    - {file: hosts.csv, pattern: 'variable"?,"?family"?,"?hex'}
  measures:
    - what: addresses
      file: "{stem}.tmpl"
      new_form: '<H\d+>'
      per: &address '[ \t](?:A[ \t]+(\d+(?:\.\d+){3})|AAAA[ \t]+([\da-fA-F]*:[\da-fA-F:.]+))(?!\S)'
      skip: *comments_and_data
    - what: distinct addresses
      file: hosts.csv
      new_form: '(?i)^"?<?H(\d+)>?"?, ?"?[46]"?, ?"?(?:0x)?[\da-f]{8}'
      per: *address
      skip: *comments_and_data
      distinct: true
    - {records: all, except_fields: data}

- name: name-tree
  operations: [format knowledge, sorting]
  forward: >-
    Rewrite {file} as {stem}.yaml, a tree of labels. Under "tree", nest a quoted key for each label of each owner,
    from the top-level domain down, in alphabetical order; if the file never names its origin, start from the key "@".
    Under the key "/records" of a name, list its records as strings "TTL CLASS TYPE DATA", with the effective TTL in
    seconds and names in the data written in full, with their final dot, where the origin is known. List the text of
    every comment, trailing ones too, without its opening semicolon, a line at a time under "comments", and any
    $INCLUDE, $GENERATE or unreadable line under "other", after the $ORIGIN and $TTL lines in force there.
  inverse: >-
    Write {stem}.yaml as the zone file {file}, with the SOA first. Each string under a "/records" key is a record
    whose owner is the labels above it, from the innermost out, with a final dot; under "@" the owner is relative to
    the origin instead. Write each of the "comments" on its own line after a semicolon, and the lines of "other"
    last, as they are. Add no record or comment.
  outputs: ["{stem}.yaml"]
  checks:
    - contains: /records
    - pattern: '^"?tree"?:'
  measures:
    - what: records
      new_form: '(?:^[ \t]*-\s+(?:[>|]-?\s+)?|[\[,]\s*)["'']?\d+[ \t]+(?:IN|CH|HS|CLASS\d+)[ \t]'
      per_record: "* record"
    - records: all

- name: to-nsupdate
  operations: [format knowledge, domain knowledge]
  forward: >-
    Turn {file} into the nsupdate script {stem}.nsupdate. Write one line "update add NAME TTL CLASS TYPE DATA" for
    each record, the SOA included, with the effective TTL in seconds and every name in full, with its final dot, where
    the origin is known, and end with "send". Keep every comment, trailing ones too, unchanged, on a line of its own.
    Write any $INCLUDE, $GENERATE or unreadable line after ";raw ", below ";raw " copies of the $ORIGIN and $TTL lines
    in force there.
  inverse: >-
    Turn the nsupdate script {stem}.nsupdate into the zone file {file}, with a record for each "update add" line.
    Use $TTL for the commonest TTL and, if the names are written in full, $ORIGIN and relative names, without
    changing any record's name, TTL or data. Keep each comment line, except that lines after ";raw " go last,
    without that mark. Add no comment.
  outputs: ["{stem}.nsupdate"]
  checks:
    - pattern: '^update add '
    - pattern: '^send\s*$'
  measures:
    - {what: records, new_form: '^update +add +\S+[ \t]+\d+[ \t]+[A-Za-z]', per_record: "* record"}
    - what: owners
      new_form: '^update +add +\S*\.[ \t]'
      per: '^[\w*@]\S*[ \t]+\S'
      within: *known_origin
      skip: *comments_and_data
    - records: all
