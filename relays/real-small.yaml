description: Twenty real documents of unlike domains, for ten round trips. About a dollar on a cheap model.
seeds:
  - real/2017-all.journal
  - real/world-cup-2021.pgn
  - real/mixer.sp
  - real/trillian-mysql.sql
  - real/nginx.dockerfile
  - real/ebsco-package-invoice.edi
  - real/chuskit-goes-to-school.txt
  - real/shakespeare.ged
  - real/around-orcas.gpx
  - real/tfstate-backend.tf
  - real/hilbert-curve.tex
  - real/slides-readme.md
  - real/adrenalin.sdf
  - real/LaRejouissance.ly
  - real/pyiem-taf.py
  - real/burger-buns.md
  - real/gapminder-health-income.csv
  - real/en-transfer-learning.srt
  - real/humanize-sl.po
  - real/node-exporter-rules.yml
round_trips: 10
