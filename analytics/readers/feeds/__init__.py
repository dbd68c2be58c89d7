"""The providers that deliver one match at a time."""

from analytics.readers.feeds import datafactory, impect, metrica, opta, sportec, wyscout

READERS = (*opta.READERS, wyscout.READER, sportec.READER, impect.READER, metrica.READER, datafactory.READER)
