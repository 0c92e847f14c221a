- name: to-omm
  operations: [format knowledge, numerical reasoning]
  forward: >-
    Convert the element sets in {file} to {stem}.json, an array of objects with the OMM keys OBJECT_NAME (only if
    the set has a name line), NORAD_CAT_ID, CLASSIFICATION_TYPE, OBJECT_ID (as 1998-067A), EPHEMERIS_TYPE,
    ELEMENT_SET_NO, INCLINATION, RA_OF_ASC_NODE, ECCENTRICITY, ARG_OF_PERICENTER, MEAN_ANOMALY, MEAN_MOTION,
    REV_AT_EPOCH, MEAN_MOTION_DOT, MEAN_MOTION_DDOT and BSTAR, plus EPOCH_YEAR and EPOCH_DAY. Write implied
    points and exponents out as ordinary numbers, with every digit and no rescaling, and a blank field as null.
    Leave out the checksums, but if one is wrong, give both of that set's as "CHECKSUMS". Any line that is not
    part of a set becomes an object with the one key "LINE".
  inverse: >-
    Write {stem}.json as the two-line element file {file}. Each object gives its OBJECT_NAME, if any, on a line,
    then lines 1 and 2 in the standard 69 columns, with no value rescaled: OBJECT_ID 1998-067A is 98067A, the
    epoch is a two-digit year and the day, and the eccentricity, MEAN_MOTION_DDOT and BSTAR have implied points.
    A null is a blank field. Compute each checksum (the digits, plus 1 for each minus sign, modulo 10) unless
    "CHECKSUMS" gives them. Write a "LINE" as it is.
  outputs: ["{stem}.json"]
  checks:
    - parses_as: json
    - contains: RA_OF_ASC_NODE
  measures:
    - {what: element sets, new_form: '"MEAN_ANOMALY"\s*:', per_record: element set}
    - records: all

- name: table-by-inclination
  operations: [sorting, format knowledge]
  forward: >-
    List the element sets of {file} in {stem}.csv, by rising inclination, under the header
    inclination,name,catalogue,class,designator,epoch,ndot,nddot,bstar,ephemeris,set,check1,node,eccentricity,perigee,anomaly,motion,revolutions,check2.
    Copy each field exactly as the set spells it; check1 and check2 are the last digits of its two lines. Any
    line that is not part of a set gets a last row, with that line as the name and nothing else.
  inverse: >-
    Write each row of {stem}.csv as an element set in {file}: the name, if any, on a line, then lines 1 and 2 in
    the standard 69 columns of a TLE. The cells are already spelled as a TLE spells them, and check1 and check2
    are the last digits of the two lines. A row with only a name is a line to write as it is.
  outputs: ["{stem}.csv"]
  checks:
    - pattern: '^"?inclination"?, ?"?name'
    - lacks_pattern: '^1 \d{5}U .{59}\d\n2 .{66}\d$'
  measures:
    - {what: element sets, new_form: &row '^"? *(\d+\.\d+)"?,', per_record: element set}
    - {what: element sets, in_order: *row, per: '^2 .{5} +(\d+\.\d+)', by: number}
    - records: all

- name: split-by-orbit
  operations: [split and merge, classification, string manipulation]
  forward: >-
    Sort the element sets of {file} into files by mean motion: orbit-low.txt for 11.25 revolutions a day or more,
    orbit-synchronous.txt for 0.9 to 1.1, and orbit-other.txt for the rest. Leave out a file that would be
    empty. Write each set on one line as "NAME | LINE 1 | LINE 2", with "-" for a missing name, and keep every
    space inside the two lines. Any line that is not part of a set goes at the end of orbit-other.txt, after "! ".
  inverse: >-
    The orbit-*.txt files hold one element set to a line, as "NAME | LINE 1 | LINE 2". Merge them into {file}, by
    catalogue number, with the name (unless it is "-") and the two lines each on a line of its own, exactly as
    they are. What follows "! " is a loose line to write at the end.
  outputs: ["orbit-*.txt"]
  checks:
    - pattern: '\| *2 '
  measures:
    - {what: element sets, new_form: '\| *1 [^|\n]+\| *2 ', per_record: element set}
    # Each of these finds the lines 2 whose mean motion, from column 53, does not belong in the file.
    - what: higher orbits
      file: orbit-low.txt
      old_form: '(?:^|\| )(2 .{50}(?:[ 0]\d\.|10\.|11\.[01]|11\.2[0-4]))'
    - what: other orbits
      file: orbit-synchronous.txt
      old_form: '(?:^|\| )(2 .{50}(?![ 0](?:0\.9|1\.0|1\.10{7}))[ \d]\d\.)'
    - what: low and synchronous orbits
      file: orbit-other.txt
      old_form: '(?:^|\| )(2 .{50}(?:1[2-9]\.|11\.[3-9]|11\.2[5-9]|[ 0]0\.9|[ 0]1\.0))'
    - records: all

- name: identity-and-orbit
  operations: [split and merge, referencing]
  forward: >-
    Separate {file} into objects.csv and orbits.txt. In objects.csv, under the header
    ref,name,catalogue,class,designator, give each element set a row with the ref S1, S2 and so on. In orbits.txt,
    write two lines for each set: its ref, "/1", a space and columns 19 to 69 of line 1; then its ref, "/2", a
    space and columns 9 to 69 of line 2. Keep every space and digit of those columns. Any line that is not part
    of a set goes at the end of orbits.txt, after "! ".
  inverse: >-
    Rebuild the two-line element file {file} from objects.csv and orbits.txt. For each ref, write the name, if
    any, on a line. Line 1 is "1 ", the five-column catalogue number, the class, a space, the designator padded
    to eight columns, a space, and what follows "REF/1 ". Line 2 is "2 ", the catalogue number, a space, and what
    follows "REF/2 ". Both are 69 columns long. What follows "! " is a loose line to write at the end.
  outputs: [objects.csv, orbits.txt]
  checks:
    - {file: orbits.txt, pattern: '^S1/[12] '}
    - {file: objects.csv, contains: designator}
  measures:
    - {what: element sets, file: objects.csv, new_form: '^"?S\d+"?,', per_record: element set}
    - {what: lines, file: orbits.txt, new_form: '^S\d+/[12] ', per: '^[12] .{66}\d'}
    - records: all

- name: angles-in-arcseconds
  operations: [numerical reasoning, domain knowledge]
  forward: >-
    Rewrite {file} as {stem}.orb. Keep name lines, each line 1 and any loose lines exactly. Replace each line 2
    with "ORBIT cat=C i=I node=N e=E argp=W M=A n=F rev=R check=K", where I, N, W and A are the inclination,
    ascending node, argument of perigee and mean anomaly in arcseconds (degrees times 3600, exactly), E is the
    eccentricity with its "0.", F the mean motion, R the revolution count and K the line's last digit.
  inverse: >-
    Write {stem}.orb as the two-line element file {file}. Turn each ORBIT line into a standard 69-column line 2:
    catalogue number (cat), inclination (i), ascending node, eccentricity (e, without its "0."), argument of
    perigee (argp), mean anomaly (M), mean motion (n), revolution count (rev) and last digit (check). The four
    angles are in arcseconds: divide by 3600 and write four decimals. Keep all other lines exactly.
  outputs: ["{stem}.orb"]
  checks:
    - pattern: '^ORBIT cat= *\w+ i=\d'
    - lacks_pattern: '^2 \d{5} [ \d]{3}\.\d{4} .{51}\d$'
  measures:
    - {what: orbits, new_form: '^ORBIT +cat=', per: '^2 .{66}\d'}
    - {what: inclinations, old_form: '^(?:2 .{5} +|ORBIT +cat= *\w+ +i= *)(?!0\.0000)(\d+\.\d{4})\b'}
    - {records: all, except_fields: [inclination, ascending node, argument of perigee, mean anomaly]}
