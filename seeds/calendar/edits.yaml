- name: to-jcal
  operations: [format knowledge]
  forward: >-
    Convert {file} to jCal (RFC 7265) as {stem}.json. Keep every component, property and parameter, including time
    zones, alarms and X- properties, and keep each time in its own zone. An X- property without a VALUE parameter has
    the type "unknown". If there are several calendars, write an array of them. Keep a line that is not valid
    iCalendar as the value of a property "x-raw-line".
  inverse: >-
    Convert the jCal (RFC 7265) file {stem}.json to iCalendar as {file}. Keep every component, property and parameter,
    and add none. Write VALUE= only where the type is not the property's default (an X- property has none), and never
    for the type "unknown". The value of an "x-raw-line" property is a line to write as it stands.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - pattern: '\[\s*"vcalendar"'
  measures:
    - {what: properties, new_form: '\[\s*"[\w-]+"\s*,\s*\{', per: '(?i)^(?!BEGIN:|END:)[a-z][\w-]*[;:]'}
    - what: dates and times
      new_form: '"\d{4}-\d\d-\d\d[T"]'
      per: &times '(?i)^(?:DTSTART|DTEND|DUE|DTSTAMP)(?:;.*)?:\d{8}'
    - &entries {records: all, fields: [UID, SUMMARY, DESCRIPTION, LOCATION]}

- name: spreadsheet-and-remainder
  operations: [split and merge, format knowledge]
  forward: >-
    Move the main facts of each event, to-do and journal entry in {file} to agenda.csv, with the header
    ref,start,start_parameters,summary,location and refs E1, E2 and so on. Write start as YYYY-MM-DD or YYYY-MM-DD
    HH:MM:SS, with a Z after it if it is UTC; put DTSTART's parameters in start_parameters as written, without the
    first semicolon. Write the summary and location unescaped. Leave the cell empty where the property is absent, or
    is a SUMMARY or LOCATION that is empty or has parameters. Write the rest of the calendar exactly to remainder.ics,
    with a line X-AGENDA-REF:En in each entry in place of the properties that moved. An alarm's properties stay.
  inverse: >-
    Join agenda.csv and remainder.ics into the iCalendar file {file}. Replace each X-AGENDA-REF line with the DTSTART
    (with any start_parameters after a semicolon, in iCalendar's time format), SUMMARY and LOCATION of the row with
    that ref, escaping text as iCalendar requires. An empty cell gives no property. Keep everything else exactly.
  outputs: [agenda.csv, remainder.ics]
  checks:
    - {file: agenda.csv, pattern: 'ref"?,"?start"?,"?start_parameters'}
    - {file: remainder.ics, contains: X-AGENDA-REF}
  measures:
    - what: properties
      file: remainder.ics
      old_form: '^(?:DTSTART[;:]|(?:SUMMARY|LOCATION):[ \t]*\S).*'
      within: &entry '^BEGIN:V(?:EVENT|TODO|JOURNAL)[\s\S]*?(?:^END:V(?:EVENT|TODO|JOURNAL)|\Z)'
      skip: '^BEGIN:VALARM[\s\S]*?(?:^END:VALARM|\Z)'
    - what: entries
      file: remainder.ics
      new_form: '^X-AGENDA-REF: ?E(\d+)'
      per_record: &kinds [event, to-do, journal entry]
      distinct: true
    - what: starts
      file: agenda.csv
      new_form: '^"?E\d+"?, ?"?\d{4}-\d\d-\d\d'
      per: '^DTSTART(?:;.*)?:\d{8}'
      within: *entry
    - *entries

- name: one-file-a-month
  operations: [split and merge, sorting]
  forward: >-
    Split {file} by month. Put each event, to-do and journal entry, whole and with its alarms, into month-YYYY-MM.ics
    by its DTSTART as written, or into month-none.ics if it has none, sorted by start as written. These files hold
    only those components, with no VCALENDAR around them. Write all that remains (the calendar's BEGIN and END lines,
    its properties, time zones and anything else) exactly to frame.ics.
  inverse: >-
    Rebuild one iCalendar file, {file}, from frame.ics by inserting every component of the month-*.ics files before
    its last END:VCALENDAR. Change no property, and add none.
  outputs: [frame.ics, "month-*.ics"]
  checks:
    - {file: "month-*.ics", lacks_pattern: '^BEGIN:VCALENDAR'}
  measures:
    - {what: entries, file: "month-*.ics", new_form: '(?i)^BEGIN:V(?:EVENT|TODO|JOURNAL)', per_record: *kinds}
    - {what: entries, file: frame.ics, old_form: '(?i)^BEGIN:V(?:EVENT|TODO|JOURNAL)'}
    - {what: calendars, file: frame.ics, new_form: '(?i)^BEGIN:VCALENDAR', per_record: calendar}
    # The new form matches once in a file, so it counts the months that have a file.
    - what: months
      file: "month-*.ics"
      new_form: '\A[\s\S]*?^DTSTART(?:;.*)?:(\d{6})'
      per: '^DTSTART(?:;.*)?:(\d{6})'
      within: *entry
      distinct: true
    - {what: entries, file: "month-*.ics", in_order: '^DTSTART(?:;.*)?:(\d{8})', by: number}
    - *entries

- name: days-from-an-anchor
  operations: [numerical reasoning]
  forward: >-
    Rewrite {file} as the reusable template {stem}.template. Start with a line "ANCHOR:YYYYMMDD" that gives the
    earliest DTSTART date of any event, to-do or journal entry. Outside time zones, replace the value of every
    DTSTART, DTEND and DUE with "D+n", where n is the days from the anchor ("D-n" if earlier), followed, if it has a
    time of day, by " @m", where m is the minutes since midnight, then ":ss" if the seconds are not zero, then "Z" if
    it is UTC. Keep parameters, time zone definitions and all other lines exactly.
  inverse: >-
    Turn {stem}.template into the iCalendar file {file}. Its ANCHOR line gives a date; drop that line. A value "D+n"
    or "D-n" is the date n days after or before the anchor, written YYYYMMDD. If " @m" follows, add the time of day
    m minutes after midnight as THHMMSS, with the seconds from ":ss" if given, and keep a final Z. Keep everything
    else exactly.
  outputs: ["{stem}.template"]
  checks:
    - pattern: '^ANCHOR:'
  measures:
    - what: dates
      new_form: ': ?D[-+−]\d+'
      per: '(?i)^(?:DTSTART|DTEND|DUE)(?:;.*)?:\d{8}'
      within: *entry
    - what: times of day
      new_form: ': ?D[-+−]\d+ ?@\d+'
      per: '(?i)^(?:DTSTART|DTEND|DUE)(?:;.*)?:\d{8}T'
      within: *entry
    - *entries

- name: to-org-outline
  operations: [format knowledge, string manipulation]
  forward: >-
    Rewrite {file} as the Org outline {stem}.org. Each component is a heading, nested as in the calendar, made of its
    name (VEVENT, VALARM and so on) and, if it has a non-empty SUMMARY without parameters, a colon and that text,
    still escaped. Put each other property on one unfolded line of the heading's :PROPERTIES: drawer, as ":NAME:
    value", followed by " [[parameters]]" if it has any, as written but without the first semicolon. Write each value
    that is a date or a time, or each item of a list of them, as <YYYY-MM-DD> or <YYYY-MM-DD HH:MM:SS>, with " UTC"
    inside the brackets for UTC, except inside recurrence rules. Keep a line that is not a property under its heading,
    after "# ".
  inverse: >-
    Write the Org outline {stem}.org as the iCalendar file {file}. Each heading is a component, nested as the
    headings are; text after its colon is its SUMMARY. Each drawer line ":NAME: value [[parameters]]" is a property,
    whose text is already escaped. Write times in angle brackets in iCalendar's format, with Z for UTC. A line after
    "# " goes back as it stands. Add no property.
  outputs: ["{stem}.org"]
  checks:
    - pattern: '^\* VCALENDAR'
  measures:
    - what: properties
      new_form: '(?i)^[ \t]*:(?!PROPERTIES:|END:)[\w-]+:'
      per: '(?i)^(?!BEGIN:|END:|SUMMARY:)[a-z][\w-]*[;:]'
    - {what: components, new_form: '^\*+ +\w', per: '(?i)^BEGIN:\w'}
    - {what: dates and times, new_form: '<\d{4}-\d\d-\d\d', per: *times}
    - *entries
