"""Tables read in; answers, rule text and handouts written out."""
