-- No plan depends on these columns' values. Sampling them is most of the cost of analysing the
-- tables that grow fastest, and would keep copies of intents and paths after they are erased.
ALTER TABLE runs
  ALTER COLUMN categories SET STATISTICS 0,
  ALTER COLUMN skills SET STATISTICS 0,
  ALTER COLUMN sections SET STATISTICS 0,
  ALTER COLUMN manifest SET STATISTICS 0,
  ALTER COLUMN already_sent SET STATISTICS 0;

ALTER TABLE run_works
  ALTER COLUMN intent SET STATISTICS 0,
  ALTER COLUMN files SET STATISTICS 0,
  ALTER COLUMN categories SET STATISTICS 0,
  ALTER COLUMN details SET STATISTICS 0;

ALTER TABLE run_texts ALTER COLUMN text SET STATISTICS 0;
