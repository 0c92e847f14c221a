- name: decode-to-json
  operations: [format knowledge, domain knowledge]
  forward: >-
    Decode {file} into decoded.json, an object with "reports" and "other_lines" (every line that is not part of a
    report, exactly). Give each report "type", "station", "time" (DDHHMM), "flags" (AUTO, COR, AMD and the like) and,
    where it has them, "valid", "wind" (direction, speed, gust, unit, varying), "visibility" and "pressure" as coded,
    "weather" and "sky" as arrays of codes in order, "temperature" and "dew_point" as signed strings ("-0" for M00),
    "other_groups" (any further groups, in order), "changes" (an object of the same kind for each FM, TEMPO, BECMG or
    PROB group, in order, with its "marker") and "remarks" (all that follows RMK, exactly). Leave out the "=" that
    closes a report. A report opens, after any type, with a station and a time or period; a garbled line that does not
    is no report.
  inverse: >-
    Encode decoded.json as the text file {file}. Write its "other_lines" first, unindented, and then, after a
    blank line, each report in standard METAR or TAF code: type, station, time with Z, flags, validity, wind,
    visibility, weather, sky, temperature/dew point (two digits, M for minus, so "-0" is M00), pressure and
    "other_groups" in their usual places and their given order. Each of its "changes" goes on an indented line,
    in order, and its "remarks" come last, after RMK.
  outputs: [decoded.json]
  checks:
    - parses_as: json
    - contains: '"station"'
  measures:
    - {what: reports, new_form: '"station"\s*:', per_record: &reports [observation, forecast]}
    - {what: change groups, new_form: '"marker"\s*:', per_record: change group}
    - what: winds
      new_form: '"speed"\s*:'
      per: ' (?:\d{3}|VRB)\d\d(?:G\d\d)?(?:KT|MPS)\b'
      # A report up to its remarks.
      within: &coded '^ *(?:(?:METAR|SPECI|TAF) (?:AMD |COR )?)?[A-Z][A-Z0-9]{3} \d{6}Z(?:(?! RMK\b)[^=\n]|\n(?= +\S))*+'
    - {what: temperatures, new_form: '"dew_point"\s*:', per: ' M?\d\d/M?\d\d(?!\S)', within: *coded}
    - &kept {records: all, fields: [station, time, remarks, label, value, text]}

- name: plain-language
  operations: [domain knowledge, context expansion]
  forward: >-
    Rewrite {file} for student pilots as plain-language.md. Give each report a heading "## STATION TYPE DDHHMMZ" with
    any flags, then a bullet for each coded group, in order, in plain English and in the report's own units, such as
    "Wind: from 240 degrees at 9 knots, gusting 18". Do not repeat the code, but lose no detail: M00 is "minus 0".
    Give each change group a "###" subheading with its marker and times. Quote in backticks the remarks, in a bullet
    "Remarks", and any group that has no sure reading. Leave out the "=" that closes a report. A report opens, after
    any type, with a station and a time or period; a garbled line that does not is no report. List every line that is
    not part of a report, exactly, under a last heading "## Other lines".
  inverse: >-
    plain-language.md spells out weather reports. Encode them in {file} in standard METAR, SPECI or TAF code, one
    group for each bullet, in order, starting with type, station, time and flags, with change groups on indented
    lines. "Minus 0" is M00. Text in backticks is already code; the remarks go last, after RMK. Put the lines
    under "Other lines" at the top, exactly and unindented, with a blank line after them.
  outputs: [plain-language.md]
  checks:
    - pattern: '^## [A-Z][A-Z0-9]{3} '
    - lacks_pattern: '^(METAR |SPECI |TAF )?[A-Z]{4} \d{6}Z .*KT '
  measures:
    - {what: reports, new_form: '^## [A-Z][A-Z0-9]{3} ', per_record: *reports}
    - what: groups
      new_form: '^ *[-*+] (?!.*(?:\d(?:KT|MPS)|[A-Z]\d{3})\b)[^`\n]+$'
      per: ' (?:(?:\d{3}|VRB)\d\d(?:G\d\d)?(?:KT|MPS)|[\d/]+SM|(?:FEW|SCT|BKN|OVC|VV)\d{3}|M?\d\d/M?\d\d|[AQ]\d{4})(?!\S)'
      within: *coded
    - {what: change groups, new_form: '^###', per_record: change group}
    - *kept

- name: units-in-full
  operations: [numerical reasoning, string manipulation]
  forward: >-
    Rewrite {file} as expanded.txt, starting with a new line "UNITS: FEET AND KELVIN". In the reports, but not in
    their remarks, give each cloud layer and vertical visibility in feet (BKN022CB becomes BKN=2200FT/CB, VV004
    becomes VV=400FT), and each temperature and dew point group in kelvin by adding 273 (06/M05 becomes
    T=279K/268K; write M00 as 273K-). Leave groups with a missing value, and everything else, exactly as they are.
  inverse: >-
    Restore standard METAR and TAF code from expanded.txt, as {file}. Drop the first line, "UNITS: FEET AND
    KELVIN". Write cloud heights as three digits in hundreds of feet (BKN=2200FT/CB becomes BKN022CB, VV=400FT
    becomes VV004). Write each group such as T=279K/268K in Celsius by subtracting 273, with two digits and M for
    minus (06/M05); 273K- is M00. Keep everything else exactly.
  outputs: [expanded.txt]
  checks:
    - contains: "UNITS: FEET AND KELVIN"
    - lacks_pattern: 'KT (?:\d{1,2}SM|9999) (?:FEW|SCT|BKN|OVC)\d{3} M?\d\d/M?\d\d '
  measures:
    - what: clouds and temperatures
      new_form: '(?:FEW|SCT|BKN|OVC|VV)=[\d,]+FT|T=\d+K-?/\d+K'
      per: ' (?:(?:FEW|SCT|BKN|OVC|VV)\d{3}(?:CB|TCU)?|M?\d\d/M?\d\d)(?!\S)'
      within: *coded
    - *kept

- name: remarks-by-reference
  operations: [referencing, split and merge]
  forward: >-
    Split {file} in two. In reports.txt, write each report on one line that starts with a label [R1], [R2] and so on,
    then its type, and stops before RMK; lines that are not part of a report stay as they are, with no label. In
    remarks.tsv, under the tab-separated header label, remarks, give a row for each report that has remarks, holding
    exactly what follows RMK, on one line. An "=" that closes a report stays with the text before it. A report opens,
    after any type, with a station and a time or period; a garbled line that does not is no report.
  inverse: >-
    Join reports.txt and remarks.tsv into {file}. Where the label at the start of a report, such as [R1], has a
    row in remarks.tsv, end the report with RMK and that text. Drop the labels, and put a forecast's change
    groups on indented lines. Keep unlabelled lines exactly, unindented, with a blank line before them.
  outputs: [reports.txt, remarks.tsv]
  checks:
    - {file: reports.txt, contains: "[R1]"}
    - {file: reports.txt, lacks_pattern: '^\[R\d+\].* RMK '}
    - {file: remarks.tsv, pattern: '^label\s+remarks'}
  measures:
    - {what: reports, file: reports.txt, new_form: '^\[R\d+\]', per_record: *reports}
    - what: remarks
      file: remarks.tsv
      new_form: '^\[?R\d+\]?[ \t]+\S'
      per: '^ *(?:(?:METAR|SPECI|TAF) (?:AMD |COR )?)?[A-Z][A-Z0-9]{3} \d{6}Z(?:(?! RMK\b)[^=\n]|\n(?= +\S))*+ RMK +[^\s=]'
    - records: all

- name: by-flight-category
  operations: [classification, split and merge, domain knowledge]
  forward: >-
    Sort the reports of {file} into category-lifr.txt (ceiling under 500 ft or visibility under 1 statute mile),
    category-ifr.txt (under 1,000 ft or 3 miles), category-mvfr.txt (up to 3,000 ft or 5 miles), category-vfr.txt and
    category-unknown.txt, leaving out files that would be empty. Judge a report by its opening conditions, before any
    change group. Write each report on one line that starts with "ceiling=N | " (feet, or none) and then its type,
    with every group kept exactly. Write index.txt with a line "COUNTS" and the number in each category, then a line
    "OTHER LINES" and every line that is not part of a report, exactly. A report opens, after any type, with a station
    and a time or period; a garbled line that does not is no report.
  inverse: >-
    Merge the category-*.txt files into {file}. Start with the lines under "OTHER LINES" in index.txt, exactly
    and unindented, and a blank line. Then list the reports without their "ceiling=N | " prefix, observations
    before forecasts, by station and newest first, with every group kept exactly. Drop the counts.
  outputs: ["category-*.txt", index.txt]
  checks:
    - {file: "category-*.txt", pattern: '^ceiling='}
    - {file: index.txt, contains: COUNTS}
  measures:
    - {what: reports, file: "category-*.txt", new_form: &filed '^ceiling=', per_record: *reports}
    # Each match of `per` runs to the end of a report's opening conditions. Only the plain cases are counted.
    - what: reports with a ceiling under 1,000 ft
      file: [category-lifr.txt, category-ifr.txt]
      new_form: *filed
      per: ' (?:BKN|OVC|VV)00\d[\s\S]*'
      within: &opening '^ *(?:(?:METAR|SPECI|TAF) (?:AMD |COR )?)?[A-Z][A-Z0-9]{3} \d{6}Z(?:(?! (?:RMK|TEMPO|BECMG|INTER|PROB|FM\d))[^=\n]|\n(?= +\S))*+'
    - what: reports with a ceiling under 500 ft
      file: category-lifr.txt
      new_form: *filed
      per: ' (?:BKN|OVC|VV)00[0-4][\s\S]*'
      within: *opening
    - what: reports of good weather
      file: category-vfr.txt
      new_form: *filed
      per: '\d{6}Z(?![\s\S]* (?:BKN|OVC|VV)(?:0[0-2]|030|/))[\s\S]*? (?:CAVOK|(?:10SM|P6SM|9999)\s[\s\S]*?\b(?:FEW|SCT|BKN|OVC|CLR|SKC|NSC))[\s\S]*'
      within: *opening
    - records: all
