- name: to-posting-table
  operations: [format knowledge, split and merge]
  forward: >-
    Export the journal {file} for a spreadsheet. In postings.csv, under the header
    entry,date,status,code,payee,entry_note,account,amount,posting_note, write a row for each posting of each dated
    transaction. Number the transactions from 1 in file order, give that number as entry on every row, and fill date
    to entry_note on a transaction's first row only. Copy each cell as it is written: date includes any "=" and second
    date; code is without its parentheses; account includes its brackets and its own * or !; amount includes any lot,
    price and balance assertion, and is empty where it is left out. entry_note holds the comments before the first
    posting, and posting_note those on or under that posting, without their ";" and with \n between lines. A
    transaction with no postings gets one row. In outline.txt, keep all else (directives, prices, periodic and
    automated transactions, other comments) exactly and in order, with a line "@entries 3-9" in place of each run of
    transactions.
  inverse: >-
    Rebuild the plain-text accounting journal {file} from outline.txt and postings.csv. Copy outline.txt, replacing
    each line "@entries A-B" with the transactions whose entry numbers run from A to B. A transaction starts with its
    date, status, code in parentheses and payee, leaving out what is empty. Each of its rows with an account is an
    indented posting: the account, two or more spaces, and the amount exactly as it is, if any. Write entry_note as
    indented ";" comments before the first posting, and posting_note as ";" comments on or under its posting; \n
    separates comment lines.
  outputs: [postings.csv, outline.txt]
  checks:
    - {file: postings.csv, pattern: 'entry"?, ?"?date"?, ?"?status'}
    - {file: postings.csv, pattern: '^"?1"?,'}
    - {file: outline.txt, contains: "@entries"}
  measures:
    - {what: transactions, file: postings.csv, new_form: '^"?\d+"?, ?"?\d', per_record: transaction}
    - what: postings
      file: postings.csv
      new_form: '^"?\d+"?,'
      per: '^[ \t]+[^\s;#]'
      within: &transaction '^\d.*\n(?:[ \t]+\S.*\n?)*'
      skip: &comments '^(?:comment|test) *$[\s\S]*?(?:^end (?:comment|test)|\Z)|(?<=;).*'
    - records: all

- name: to-json
  operations: [format knowledge]
  forward: >-
    Convert the journal {file} to {stem}.json, an array in file order. A dated transaction is an object with "date",
    "payee", "postings" and, where it has them, "second_date", "status", "code" and "notes". A posting is an object
    with "account" (brackets included) and, where it has them, "status", "amount" (with its commodity), "extra" (any
    lot, price and balance assertion after the amount) and "notes". "notes" lists comment lines without their ";":
    a transaction's are those before its first posting, and a posting's those on or under it. Give every value as a
    string, exactly as it is written, and do not fill in amounts that are left out. Anything else (a directive, a
    price, a periodic or automated transaction, a comment) is an object whose "lines" lists its lines exactly.
  inverse: >-
    Write {stem}.json as the plain-text accounting journal {file}, in the array's order, with a blank line between
    entries. An object with "lines" is copied line by line. Any other is a transaction: a line
    "DATE=SECOND_DATE STATUS (CODE) PAYEE", leaving out the parts that it lacks; its "notes" as indented ";"
    comments; then an indented line for each posting, with its status, account, two or more spaces, amount and
    extra, followed by its own "notes" as indented ";" comments. Keep every value exactly as it is.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: '"postings"'
  measures:
    - {what: transactions, new_form: '"postings"\s*:', per_record: transaction}
    - {what: postings, new_form: '"account"\s*:', per: '^[ \t]+[^\s;#]', within: *transaction, skip: *comments}
    - records: all

- name: chart-of-accounts
  operations: [referencing, classification, domain knowledge]
  forward: >-
    Give the journal {file} a numbered chart of accounts. Assign each distinct account name in a posting its own
    four-digit code: 1000s for assets, 2000s for liabilities, 3000s for equity, 4000s for income, 5000s for expenses
    and 9000s for anything else. List them in chart.csv under the header code,account, with each name exactly as it
    is written. In coded{suffix}, write the journal with the account of every posting replaced by "GL" and its code,
    such as GL1010, inside any brackets that it had. Leave all else as it is and where it is, including the names in
    directives and comments.
  inverse: >-
    The postings of coded{suffix} name their accounts by codes such as GL1010, and chart.csv gives the account for
    each number. Write the journal as {file} with each code replaced by its account's name, inside any brackets that
    it has, and with two or more spaces before the amount. Change nothing else, and do not add the chart.
  outputs: ["coded{suffix}", chart.csv]
  checks:
    - {file: "coded{suffix}", parses_as: accounting}
    - {file: "coded{suffix}", pattern: '^[ \t]+[*! ]*[(\[]?GL\d{4}'}
    - {file: chart.csv, pattern: '^"?(GL)?\d{4}"?,'}
  measures:
    - what: postings
      file: "coded{suffix}"
      new_form: '^[ \t]+[*! ]*[(\[]?GL\d{4}'
      per: '^[ \t]+[^\s;#]'
      within: *transaction
      skip: *comments
    - what: accounts
      file: chart.csv
      new_form: '^"?(?:GL)?(\d{4})"?,'
      per: '^[ \t]+(?:[*!] *)?[(\[]?([^\s;#](?:[^\s;)\]]| (?! ))*)'
      distinct: true
      within: *transaction
      skip: *comments
    - records: all

- name: split-by-size
  operations: [split and merge, classification, numerical reasoning]
  forward: >-
    Sort the dated transactions of {file} into two files for an audit. A transaction goes into material{suffix} if
    the largest amount written in its postings is 100 or more, whatever its sign and commodity, and otherwise into
    petty{suffix}. Start the files with the lines "; material" and "; petty". Number the transactions from 1 in their
    original order, put a line such as "; entry 7" above each, and copy each exactly, with its indented comments.
    In outline.txt, keep all else (directives, prices, periodic and automated transactions, other comments) exactly
    and in order, with a line "@entries 3-9" in place of each run of transactions.
  inverse: >-
    Merge material{suffix}, petty{suffix} and outline.txt into one journal, {file}. In the first two, a line
    "; entry N" numbers the transaction under it. Copy outline.txt, replacing each line "@entries A-B" with the
    transactions numbered from A to B, in that order and exactly as they are. Leave out the "; entry N" lines and
    the opening lines "; material" and "; petty".
  outputs: ["material{suffix}", "petty{suffix}", outline.txt]
  checks:
    - pattern: '^; entry 1\b'
    - {file: outline.txt, contains: "@entries"}
  measures:
    - {what: transactions, new_form: '^; entry (\d+)', per_record: transaction, distinct: true}
    - what: small transactions
      file: "petty{suffix}"
      new_form: '^; entry \d+'
      per: '^\d.*\n(?:[ \t]+(?!.*\d{3})\S.*\n)+(?![ \t]+\S)'
      skip: *comments
    - what: large transactions
      file: "material{suffix}"
      new_form: '^; entry \d+'
      per: '^[ \t]+[^\s;#](?:\S| (?! ))*(?:  |\t)[^\d\n"(]*[1-9](?:\d\d|\d?,\d{3}\.)[\s\S]*'
      within: *transaction
      skip: *comments
    - records: all

- name: group-by-payee
  operations: [sorting, referencing]
  forward: >-
    Rewrite the journal {file} as payees.txt, grouped by payee. Give each distinct payee (the whole description after
    the date, status and code) a heading "== PAYEE ==", in alphabetical order. Under it, write each of its dated
    transactions exactly, comments included, but with the payee replaced by "<N>", where N is that transaction's
    place among the journal's transactions, from 1. In outline.txt, keep all else (directives, prices, periodic and
    automated transactions, other comments) exactly and in order, with a line "@entries 3-9" in place of each run of
    transactions.
  inverse: >-
    Rebuild the journal {file} from payees.txt and outline.txt. In payees.txt, each transaction stands under a
    heading "== PAYEE ==" and has a number "<N>" where that payee belongs. Copy outline.txt, replacing each line
    "@entries A-B" with the transactions numbered from A to B, in that order, each with its payee in place of "<N>"
    and otherwise exactly as it is. Leave out the headings.
  outputs: [payees.txt, outline.txt]
  checks:
    - {file: payees.txt, pattern: '^== .*=='}
    - {file: payees.txt, contains: "<1>"}
    - {file: outline.txt, contains: "@entries"}
  measures:
    - {what: transactions, file: payees.txt, new_form: '<(\d+)>', per_record: transaction, distinct: true}
    - {what: payees, file: payees.txt, in_order: '^== (.*) =='}
    - records: all

- name: minor-units
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Rewrite the journal {file} as {stem}.cents for a system that counts in hundredths. In the postings of dated
    transactions, multiply the number of every amount, lot price, price and balance assertion by exactly 100, and
    write it between angle brackets with a point for any fraction and no thousands marks: $1,204.50 becomes
    $<120450>, and -0.125 ABC becomes <-12.5> ABC. Never round. Leave all else as it is and where it is: dates,
    comments, directives, P lines, expressions, periodic and automated transactions, and amounts that are left out.
    Add a first line "HUNDREDTHS point" or "HUNDREDTHS comma", to say which decimal mark the journal uses.
  inverse: >-
    In the postings of {stem}.cents, each number between angle brackets is in hundredths. Write it as the journal
    {file}, with each such number divided by exactly 100 and without its brackets or any thousands marks: $<120450>
    becomes $1204.50. Never round. The first line, "HUNDREDTHS point" or "HUNDREDTHS comma", gives the decimal mark
    to use; leave that line out. Change nothing else.
  outputs: ["{stem}.cents"]
  checks:
    - pattern: '^HUNDREDTHS (point|comma)'
    - pattern: '<[+-]?\d+(\.\d+)?>'
  measures:
    - what: amounts
      new_form: '<[+-]?\d+(?:\.\d+)?>'
      per: '^[ \t]+[^\s;#](?:\S| (?! ))*(?:  |\t)[^\d\n(]*\d'
      within: *transaction
      skip: *comments
    - what: amounts
      old_form: '^[ \t]+[^\s;#](?:\S| (?! ))*(?:  |\t)[^\d\n(]*([1-9][\d,]*\.\d\d)(?![\d,.])'
      within: *transaction
      skip: *comments
    - {records: all, except_fields: "posting to *"}

- name: days-elapsed
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Rewrite the journal {file} as {stem}.days with relative dates. Keep the first dated transaction's date, with "@"
    before it. Replace the date that opens each later transaction with "@" and the signed number of days since the
    previous transaction's date: @+3, @+0, or @-2 if it is earlier. Leave all else as it is and where it is,
    including second dates after "=", the dates of prices and lots, and dates in comments.
  inverse: >-
    {stem}.days is a plain-text accounting journal with relative dates. Its first transaction opens with "@" and a
    date, and each later one with "@" and the signed number of days since the transaction before it. Write it as
    {file}, with each of these replaced by the actual date, in the style of the first and with no "@". Change
    nothing else.
  outputs: ["{stem}.days"]
  checks:
    - pattern: '^@ ?\d+[-/.]\d'
  measures:
    - {what: dates, new_form: '^@ ?[-+−]\d+', per_record: transaction, spare: 1}
    - {records: all, except_fields: date}
