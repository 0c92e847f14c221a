- name: to-job-feed
  operations: [format knowledge]
  forward: >-
    Convert {file} to an XML job feed, feed.xml. Under a root <jobs>, write a <line> for each line that is outside
    every posting, exactly, and a <job id="..."> for each posting. A job holds <title>, <skills> with a <skill> for
    each one if it lists any, and <field label="..."> for every other labelled line, with label and value exactly as
    written. Leave out an id's square brackets and a label's colon.
  inverse: >-
    Write feed.xml as the plain-text job board {file}. Put the text of every <line> at the top. Each <job> is a
    line "[id] title", a line "label: value" for each <field>, and "Skills: " with its skills, if any, joined
    by commas. Undo XML escapes, and put a line "---" between postings.
  outputs: [feed.xml]
  checks:
    - contains: "<job "
    - contains: "</jobs>"
  measures:
    - {what: postings, new_form: '<job\s', per_record: posting}
    - what: labelled lines
      new_form: '<field\s'
      per: '^[ \t]*(?!(?i:skills):)[A-Z][\w ]{0,30}: '
      within: &posting '^[ \t]*\[[A-Za-z]{0,12}[-_]?\d[\w-]*\].*(?:\n[ \t]*+(?![-=_*~─═]{3})\S.*)*'
    - what: skills
      new_form: '<skill>'
      per: &skill '[:,] *([^\s,][^,\n]*)'
      within: &skills '^[ \t]*Skills:.*'
      skip: &brackets '\([^()\n]*\)'
    - records: all

- name: employer-directory
  operations: [referencing, split and merge]
  forward: >-
    Normalise {file}. List each distinct company in companies.csv (header code,company; codes C1, C2 and so on)
    and each distinct skill in skills.csv (header code,skill; codes S1, S2 and so on), in alphabetical order and
    spelt exactly as found, so that two spellings get two codes. Write the board to postings.txt with codes in
    place of the names on its Company and Skills lines, and everything else exactly as it is.
  inverse: >-
    In postings.txt, replace the codes on the Company and Skills lines with the names from companies.csv and
    skills.csv, exactly as they are spelt there. Keep everything else, and save the job board as {file}.
  outputs: [postings.txt, companies.csv, skills.csv]
  checks:
    - {file: companies.csv, pattern: 'code"?, ?"?company'}
  measures:
    - what: companies
      file: postings.txt
      new_form: '^[ \t]*Company: *\[?C\d+'
      per: &company '^[ \t]*Company: *(\S.*)'
      within: *posting
    - {what: skills, file: postings.txt, new_form: '\bS\d+\b', per: *skill, within: *skills, skip: *brackets}
    - {what: listed companies, file: companies.csv, new_form: '^"?C(\d+)"?,', per: *company, within: *posting, distinct: true}
    - what: listed skills
      file: skills.csv
      new_form: '^"?S(\d+)"?,'
      per: *skill
      distinct: true
      within: *skills
      skip: *brackets
    - {what: names, file: [companies.csv, skills.csv], in_order: '^"?[CS]\d+"?, ?"?(.*?)"?$'}
    - records: all

- name: rank-by-annual-pay
  operations: [numerical reasoning, sorting]
  forward: >-
    Rank the postings of {file} in ranking.tsv, best paid first, under the tab-separated header annual, paid_per, id,
    title, followed by a column for every label that a posting has. Where a salary is just one amount and "/hour",
    "/week", "/month" or "/year", multiply it by 2080, 52, 12 or 1, without rounding; write that with its currency
    sign as annual, write the period as paid_per, and leave Salary empty. Any other salary stays under Salary,
    exactly, and its posting goes last. Copy all other values exactly, but an id without its square brackets. Put
    every line outside the postings, exactly, in board.txt, under a line "BOARD".
  inverse: >-
    Rebuild the job board {file}. Start with the lines of board.txt after "BOARD". Then write each row of
    ranking.tsv, sorted by id, as a line "[id] title" and a line "Label: value" for each filled column after
    title, with a line "---" between postings. Where annual is filled, divide it by 2080, 52, 12 or 1 for a
    paid_per of hour, week, month or year, and write a line such as "Salary: $24.50/hour".
  outputs: [ranking.tsv, board.txt]
  checks:
    - {file: ranking.tsv, pattern: '^annual\s+paid_per'}
  measures:
    - what: salaries
      file: ranking.tsv
      new_form: '^[^\t\n\d]*+\d[^\t\n]*+\t"?(?i:hour|week|month|year)'
      per: '^[ \t]*Salary: *[$€£¥₹][\d,.]+/(?:hour|week|month|year) *$'
    - what: postings
      file: ranking.tsv
      new_form: '^(?:[^\t\n]*+\t){2}"?\[?[A-Za-z]{0,12}[-_]?\d[\w-]*+\]?"?\t'
      per_record: posting
    - what: rates
      file: ranking.tsv
      old_form: '^[ \t"]*(?:Salary: *)?[$€£¥₹]([1-9][\d,.]*)(?:/(?:hour|week|month) *$|"?\t"?(?:hour|week|month))'
    - {what: postings, file: ranking.tsv, in_order: '^[^\t\n\d]*+(\d[\d,.]*+)[^\t\n]*+\t', by: number, descending: true}
    - {records: all, except_fields: salary}

- name: by-occupation
  operations: [classification, topic modeling, split and merge]
  forward: >-
    Group the postings of {file} into occupational families of your choosing, each in a Markdown file named
    family-NAME.md. Write a posting as a heading "## TITLE (ID)", without the id's square brackets, and a bullet "-
    **Label:** value" for each of its labelled lines, with all values exact. In index.md, list the families under "#
    Families", and copy every line that is outside the postings, exactly, under "# Board".
  inverse: >-
    Merge the family-*.md files into the plain-text job board {file}. Start with the lines under "# Board" in
    index.md. Then write the postings, sorted by id, with a line "---" between them: a heading "## TITLE (ID)"
    becomes "[ID] TITLE", and each bullet a plain line "Label: value". Drop the families.
  outputs: ["family-*.md", index.md]
  checks:
    - {file: "family-*.md", pattern: '^## .+\(.+\)'}
    - {file: index.md, contains: "# Families"}
  measures:
    - {what: postings, file: "family-*.md", new_form: '^## .*\(.+\)', per_record: posting}
    - what: labelled lines
      file: "family-*.md"
      new_form: '^[ \t]*[-*+] +\*\*'
      per: &labelled '^[ \t]*[A-Z][\w ]{0,30}: '
      within: *posting
    - records: all

- name: newsletter
  operations: [context expansion, string manipulation]
  forward: >-
    Rewrite {file} as a jobs newsletter, newsletter.md, with one flowing paragraph for each posting and no lists.
    Work the id, the title and the value of every labelled line into the sentences, each exactly as written and
    marked up as [[Label|value]], such as [[Id|JOB-0001]], [[Title|Rigger]] or [[Salary|$24/hour]]. Quote every
    line that is outside the postings, exactly, after "> " at the top.
  inverse: >-
    Extract the plain-text job board {file} from newsletter.md. Start with the lines quoted after "> ". Each
    paragraph is a posting whose facts are marked up as [[Label|value]]: write "[Id] Title" with those two values,
    then a line "Label: value" for each of the others, exactly. Drop the prose around them, and put a line "---"
    between postings.
  outputs: [newsletter.md]
  checks:
    - contains: "[[Title|"
  measures:
    - {what: postings, new_form: '(?i)\[\[Id\|', per_record: posting}
    - {what: labelled lines, new_form: '(?i)\[\[(?!Id\||Title\|)[^|\[\]\n]+\|', per: *labelled, within: *posting}
    - records: all
