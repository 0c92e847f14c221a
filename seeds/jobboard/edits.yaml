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
    - {file: postings.txt, lacks_pattern: '^Company: (?!\[?C\d)\S'}

- name: rank-by-annual-pay
  operations: [numerical reasoning, sorting]
  forward: >-
    Rank the postings of {file} in ranking.tsv, best paid first, under the tab-separated header annual, paid_per, id,
    title, followed by a column for every label on the board. Where a salary is one amount per hour, week, month or
    year, multiply it by 2080, 52, 12 or 1, without rounding; write that with its currency sign as annual, write the
    period as paid_per, and leave Salary empty. Any other salary stays under Salary, exactly, and its posting goes
    last. Copy all other values exactly, but an id without its square brackets. Put every line outside the postings,
    exactly, in board.txt, under a line "BOARD".
  inverse: >-
    Rebuild the job board {file}. Start with the lines of board.txt after "BOARD". Then write each row of
    ranking.tsv, sorted by id, as a line "[id] title" and a line "Label: value" for each filled column after
    title, with a line "---" between postings. Where annual is filled, divide it by 2080, 52, 12 or 1 for a
    paid_per of hour, week, month or year, and write a line such as "Salary: $24.50/hour".
  outputs: [ranking.tsv, board.txt]
  checks:
    - {file: ranking.tsv, pattern: '^annual\s+paid_per'}
    - {file: ranking.tsv, lacks_pattern: '^Salary: '}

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
    - lacks_pattern: '^Company: '
