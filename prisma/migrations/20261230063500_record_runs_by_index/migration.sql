-- A connection keeps its plan for a foreign key's check. One that was made while `runs` was nearly
-- empty would read the whole table for each new run, until the table is next analysed.
ALTER FUNCTION record_runs(text, json, json, json) SET enable_seqscan = off;
