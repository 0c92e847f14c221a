domain: transit
files: [stop_times.txt, trips.txt, stops.txt, routes.txt, calendar.txt, calendar_dates.txt, transfers.txt, agency.txt]
description: The summer timetable of an invented island ferry and its connecting bus.
origin: model-written
