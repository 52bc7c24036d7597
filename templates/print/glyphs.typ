// Only for finding out whether the fonts have these characters.
#set document(date: datetime(year: 2000, month: 1, day: 1))
#for each in json(bytes(sys.inputs.data)).texts { par(each) }
