description: The 63 seeds of the first release, in 57 domains, for ten round trips.
seeds: [../seeds/first-release.txt]
round_trips: 10
