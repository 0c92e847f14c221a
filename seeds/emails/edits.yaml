- name: to-json-archive
  operations: [format knowledge]
  forward: >-
    Convert {file} to {stem}.json: an array with an object for each message, holding "headers" (every header in
    order, unfolded, as [name, value] pairs), "body" (everything after the headers, exactly, MIME parts included, as
    an array of lines) and, if an mbox "From " line precedes it, that line as "envelope". Write any text outside a
    message as an object {"loose": TEXT} in its place.
  inverse: >-
    Write the messages of {stem}.json to {file}: for each, its headers, a blank line and its body lines, exactly. If
    the messages have an "envelope", start each with that line, as in an mbox; otherwise part them with a line of
    60 dashes. An object with "loose" is text to write in its place.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"headers"'
  measures:
    - what: headers
      new_form: '\[\s*"[\w-]+:?"\s*,\s*"'
      per: &header '^[A-Za-z][\w-]*:'
      # From a blank line to the next message. The parser's messages would include those that are attached.
      skip: &bodies '(?<!-)\n\n(?:(?!-{50,}+\s*[\w-]+:|From \S+ .*\n[\w-]+:).*\n?)*+'
    - {what: messages, new_form: '"body"\s*:\s*\[', per: &message '^From:', skip: *bodies}
    - records: all

- name: address-book
  operations: [referencing, string manipulation]
  forward: >-
    List each distinct mailbox in the From, To, Cc, Bcc and Reply-To headers of {file} in contacts.csv, with the
    header handle,name,address and handles P1, P2 and so on. Give names without their quotation marks, and addresses
    without their angle brackets. An address that comes in two spellings, with two different names, or with and
    without one, gets a row for each. Write the mail to coded.txt with every mailbox in those headers replaced by its
    handle in square brackets, such as [P1]. Keep all other text exactly, separators and bodies included.
  inverse: >-
    Write coded.txt as {file}, replacing each handle such as [P1] in an address header with its mailbox from
    contacts.csv: "name" <address>, or the bare address if the name is empty. Keep all other text exactly.
  outputs: [contacts.csv, coded.txt]
  checks:
    - {file: contacts.csv, pattern: 'handle"?,"?name"?,"?address'}
    - {file: coded.txt, contains: "[P1]"}
  measures:
    - what: mailboxes
      file: coded.txt
      new_form: '\[P\d+\]'
      per: &address '(?<![\w.+-])[\w.+-]++@[\w.-]++(?![^,<]*<)'
      within: &address_headers '(?i)^(?:From|To|Cc|Bcc|Reply-To):.*(?:\n[ \t].*)*'
      skip: *bodies
    - what: contacts
      file: contacts.csv
      new_form: '^"?\[?P(\d+)\]?"?,'
      per: *address
      within: *address_headers
      skip: *bodies
      distinct: true
    - records: all

- name: index-and-bodies
  operations: [split and merge, sorting]
  forward: >-
    Take {file} apart. Save everything after each message's headers, exactly and with its MIME parts, as body-1.txt,
    body-2.txt and so on, newest message first; for an empty body write "(no body)". In index.yaml, list for each
    message, in that order, its "body" file, when it was "sent" (in UTC, as YYYY-MM-DDTHH:MM:SSZ, or null if that
    cannot be read), its "place" in the original (from 1), its "headers" (every one, in order and unfolded, as quoted
    "Name: value" strings), its mbox "From " line as "envelope" if it has one, and any text that stands before it
    outside a message as "before".
  inverse: >-
    Rebuild {file} from index.yaml, in order of "place". Write each message's "before" text if any, its headers, a
    blank line and the exact text of its body file; "(no body)" means an empty one. If the messages have an
    "envelope", put that line before the headers, as in an mbox; otherwise part them with a line of 60 dashes. Ignore
    "sent".
  outputs: [index.yaml, "body-*.txt"]
  checks:
    - {file: index.yaml, contains: "body-1.txt"}
  measures:
    - what: headers
      file: index.yaml
      new_form: '(?:^[ \t]*-\s+|[\[,]\s*)["''][\w-]+:'
      per: *header
      skip: *bodies
    # The new form matches once in a file, so it counts files.
    - {what: bodies, file: "body-*.txt", new_form: '\A\s*\S', per: *message, skip: *bodies}
    - what: dates
      file: index.yaml
      new_form: &sent '\bsent"?: *["'']?(\d{4}-\d\d-\d\d[T ][\d:]+)'
      per: &date '^Date:.*\d{4} +\d\d?:\d\d'
      skip: *bodies
    - {what: messages, file: index.yaml, in_order: *sent, descending: true}
    - records: all

- name: utc-timeline
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Write {file} as timeline.txt with every message on one clock. Replace each message's Date header with
    "X-Sent-UTC: YYYY-MM-DDTHH:MM:SSZ", the same instant in UTC, and "X-Sender-Zone:" followed by the zone as it was
    written, with any comment after it. If a date cannot be read or its weekday is wrong, also keep it in
    "X-Date-As-Written:". Keep all other text exactly, including dates inside bodies.
  inverse: >-
    Write timeline.txt as {file}. In each message, replace the headers X-Sent-UTC and X-Sender-Zone with one RFC 5322
    Date header that gives that instant in the sender's zone, ending with the zone text exactly. If there is an
    X-Date-As-Written header, use its value for Date instead, and drop it. Keep all other text exactly.
  outputs: [timeline.txt]
  checks:
    - pattern: '^X-Sent-UTC: \d{4}-\d\d-\d\dT'
  measures:
    - {what: dates, new_form: '^X-Sent-UTC: *\d{4}-\d\d-\d\dT', per: *date, skip: *bodies}
    - {what: dates, old_form: *date, skip: *bodies}
    - {records: all, except_fields: date}

- name: threaded-markdown
  operations: [format knowledge, sorting, topic modeling]
  forward: >-
    Turn {file} into the digest {stem}.md. Group the messages into threads, each under a "#" heading that names its
    topic in your own words. Give each message, oldest first, a heading "## Message", then a table with the columns
    Header and Value of all its headers with their exact values (unfolded; write | as \|), then everything after its
    headers, exactly, with ": " put before each line. An mbox "From " line becomes a first table row named
    "(envelope)". Put any text that is outside every message at the top, under "# Loose text".
  inverse: >-
    Write the digest {stem}.md as the mail file {file}. Each "## Message" is a message: the rows of its table, below
    the titles, are its headers (\| is a bar), and the lines after the table that start with ":" are its body without
    that mark and its space. If the messages have an "(envelope)" row, start each with that line, as in an mbox;
    otherwise part them with a line of 60 dashes. Drop the topic headings. Text under "# Loose text" goes at the top.
  outputs: ["{stem}.md"]
  checks:
    - pattern: '^## Message'
  measures:
    - {what: headers, new_form: '^\|?[ *`]*(?!Header\b)[A-Za-z][\w-]*[:*` ]*\|', per: *header, skip: *bodies}
    - what: lines of bodies
      new_form: '^: *\S'
      per: '\n(?!-{50})\S'
      within: '^[\w-]+:.*(?:\n[ \t].*)*+\n\n(?:(?!-{50,}+\s*[\w-]+:|From \S+ .*\n[\w-]+:).*\n?)*+'
    - {what: messages, new_form: '^## Message', per: *message, skip: *bodies}
    - records: all
