"""The providers that deliver one match at a time, read through kloppy."""

from analytics.readers.feeds import datafactory, impect, metrica, opta, sportec, wyscout

READERS = (opta.READER, wyscout.READER, sportec.READER, impect.READER, metrica.READER, datafactory.READER)
