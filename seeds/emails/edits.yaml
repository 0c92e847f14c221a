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

- name: address-book
  operations: [referencing, string manipulation]
  forward: >-
    List each distinct mailbox in the From, To, Cc, Bcc and Reply-To headers of {file} in contacts.csv, with the
    header handle,name,address and handles P1, P2 and so on. Give names without their quotation marks, and addresses
    without their angle brackets. An address that comes with two different names, or with and without one, gets a row
    for each. Write the mail to coded.txt with every mailbox in those headers replaced by its handle in square
    brackets, such as [P1]. Keep all other text exactly, separators and bodies included.
  inverse: >-
    Write coded.txt as {file}, replacing each handle such as [P1] in an address header with its mailbox from
    contacts.csv: "name" <address>, or the bare address if the name is empty. Keep all other text exactly.
  outputs: [contacts.csv, coded.txt]
  checks:
    - {file: contacts.csv, pattern: 'handle"?,"?name"?,"?address'}
    - {file: coded.txt, contains: "[P1]"}

- name: index-and-bodies
  operations: [split and merge, sorting]
  forward: >-
    Take {file} apart. Save everything after each message's headers, exactly and with its MIME parts, as
    body-1.txt, body-2.txt and so on, newest message first; for an empty body write "(no body)". In index.yaml, list
    for each message its "body" file, its "place" in the original (from 1), its "headers" (every one, in order, as
    quoted "Name: value" strings), its mbox "From " line as "envelope" if it has one, and any text that stands
    before it outside a message as "before".
  inverse: >-
    Rebuild {file} from index.yaml, in order of "place". Write each message's "before" text if any, its headers, a
    blank line and the exact text of its body file; "(no body)" means an empty one. If the messages have an
    "envelope", put that line before the headers, as in an mbox; otherwise part them with a line of 60 dashes.
  outputs: [index.yaml, "body-*.txt"]
  checks:
    - {file: index.yaml, contains: "body-1.txt"}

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

- name: threaded-markdown
  operations: [format knowledge, sorting, topic modeling]
  forward: >-
    Turn {file} into the digest {stem}.md. Group the messages into threads, each under a "#" heading that names its
    topic in your own words. Give each message, oldest first, a heading "## Message", then a two-column table of all
    its headers with their exact values (write | as \|), then everything after its headers, exactly, with ": " put
    before each line. An mbox "From " line becomes a first table row named "(envelope)". Put any text that is outside
    every message at the top, under "# Loose text".
  inverse: >-
    Write the digest {stem}.md as the mail file {file}. Each "## Message" is a message: its table rows are its
    headers, and the lines after the table that start with ":" are its body without that mark and its space. If the
    messages have an "(envelope)" row, start each with that line, as in an mbox; otherwise part them with a line of
    60 dashes. Drop the topic headings. Text under "# Loose text" goes at the top.
  outputs: ["{stem}.md"]
  checks:
    - pattern: '^## Message'
    - lacks_pattern: '^(Message-ID|Subject): '
