-- What runs have in common of a skill moves to a row that they share. This rewrites `runs` and
-- `run_works`, and needs room on the disk for their new, smaller copies.

CREATE TABLE "run_skills" (
    "org_id" TEXT NOT NULL,
    "key" UUID NOT NULL,
    "skill_id" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "content_hash" TEXT NOT NULL,
    "delivery" TEXT NOT NULL,
    "section_hash" TEXT NOT NULL,
    "reasons" JSONB NOT NULL,
    "used_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "run_skills_pkey" PRIMARY KEY ("org_id","key")
);

CREATE INDEX "run_skills_org_id_skill_id_version_idx" ON "run_skills"("org_id", "skill_id", "version");

ALTER TABLE "run_skills" ADD CONSTRAINT "run_skills_org_id_fkey" FOREIGN KEY ("org_id") REFERENCES "organizations"("id") ON DELETE CASCADE ON UPDATE CASCADE;

SELECT confine_to_tenant('run_skills');
CREATE TRIGGER immutable BEFORE UPDATE OF
  org_id, key, skill_id, slug, name, version, content_hash, delivery, section_hash, reasons
  ON run_skills FOR EACH ROW EXECUTE FUNCTION refuse_change('A run never changes');

-- The runs that exist ---------------------------------------------------------------------------

-- A brief ends with a section for each of its skills, in their order.
CREATE FUNCTION shared_parts(skills jsonb, sections text[])
RETURNS TABLE (place bigint, key uuid, shared jsonb) LANGUAGE sql STABLE AS $$
  SELECT place, left(encode(sha256(convert_to(shared::text, 'UTF8')), 'hex'), 32)::uuid, shared
  FROM (
    SELECT place, (skill - 'score') || jsonb_build_object(
      'section', sections[cardinality(sections) - jsonb_array_length(skills) + place::integer],
      'reasons', jsonb_path_query_array(skill,
        '$.reasons[*] ? (@.signal != "path" && @.signal != "tag" && @.signal != "text")')
    ) AS shared
    FROM jsonb_array_elements(skills) WITH ORDINALITY AS briefed (skill, place) OFFSET 0
  ) AS parts;
$$;

CREATE FUNCTION keys_of(skills jsonb, sections text[]) RETURNS uuid[] LANGUAGE sql STABLE AS $$
  SELECT ARRAY(SELECT key FROM shared_parts(skills, sections) ORDER BY place);
$$;

CREATE FUNCTION points_of(skills jsonb) RETURNS json LANGUAGE sql STABLE AS $$
  SELECT to_json(ARRAY(
    SELECT json_strip_nulls(json_build_object(
      'path', NULLIF(jsonb_path_query_array(skill, '$.reasons[*] ? (@.signal == "path").points'), '[]'),
      'tag', NULLIF(jsonb_path_query_array(skill, '$.reasons[*] ? (@.signal == "tag").points'), '[]'),
      'text', NULLIF(jsonb_path_query_array(skill, '$.reasons[*] ? (@.signal == "text").points'), '[]')
    ))
    FROM jsonb_array_elements(skills) WITH ORDINALITY AS briefed (skill, place) ORDER BY place
  ));
$$;

-- Taken before the rows are read, so that none is added between the two steps.
LOCK TABLE runs IN ACCESS EXCLUSIVE MODE;

INSERT INTO run_skills
SELECT org_id, key, shared->>'id', shared->>'slug', shared->>'name', (shared->>'version')::integer,
  shared->>'contentHash', shared->>'delivery', shared->>'section', shared->'reasons', max(created_at)
FROM runs, shared_parts(skills, sections) GROUP BY org_id, key, shared;

ALTER TABLE runs ADD COLUMN skill_keys uuid[], ADD COLUMN matched boolean;
-- One pass, in which each expression reads the row as it was.
ALTER TABLE runs
  ALTER COLUMN skill_keys TYPE uuid[] USING keys_of(skills, sections),
  ALTER COLUMN matched TYPE boolean USING NOT matched_nothing(skills, already_sent),
  ALTER COLUMN sections TYPE text[]
    USING sections[:cardinality(sections) - jsonb_array_length(skills)],
  ALTER COLUMN skills TYPE json USING points_of(skills),
  ALTER COLUMN manifest TYPE json USING json_strip_nulls(manifest::json);
ALTER TABLE runs RENAME COLUMN sections TO opening;
ALTER TABLE runs RENAME COLUMN skills TO points;
ALTER TABLE runs ALTER COLUMN matched SET NOT NULL, ALTER COLUMN skill_keys SET STATISTICS 0;

-- Short lists take half the room as text, and a row that stays under 2 KB is not compressed.
ALTER TABLE run_works ALTER COLUMN details TYPE json;

DROP FUNCTION shared_parts, keys_of, points_of, matched_nothing, record_runs;

-- Writing ---------------------------------------------------------------------------------------

-- One round trip stores a batch of one tenant's runs. It runs as the caller, under the policies.
-- A text or a skill that is already there is marked as used, and locked, so that retention cannot
-- erase it from under the new run.
--
-- A connection keeps its plan for a foreign key's check. One that was made while `runs` was nearly
-- empty would read the whole table for each new run, until the table is next analysed.
CREATE FUNCTION record_runs(org text, texts json, skills json, new_runs json, works json)
RETURNS void LANGUAGE plpgsql SET enable_seqscan = off AS $$
BEGIN
  PERFORM set_config('guildhall.org', org, true);
  -- In the order of their keys, so that two processes cannot wait for each other.
  IF json_array_length(texts) > 0 THEN
    INSERT INTO run_texts AS t SELECT * FROM json_populate_recordset(NULL::run_texts, texts)
      ORDER BY hash
      ON CONFLICT (org_id, hash) DO UPDATE SET used_at = GREATEST(t.used_at, EXCLUDED.used_at);
  END IF;
  IF json_array_length(skills) > 0 THEN
    INSERT INTO run_skills AS s SELECT * FROM json_populate_recordset(NULL::run_skills, skills)
      ORDER BY key
      ON CONFLICT (org_id, key) DO UPDATE SET used_at = GREATEST(s.used_at, EXCLUDED.used_at);
  END IF;
  INSERT INTO runs SELECT * FROM json_populate_recordset(NULL::runs, new_runs);
  INSERT INTO run_works SELECT * FROM json_populate_recordset(NULL::run_works, works);
END $$;

-- Reading ---------------------------------------------------------------------------------------

-- It reads the runs themselves and no count of them, because the answer must be exact. Where no
-- brief carried the version, it reads none.
CREATE OR REPLACE FUNCTION receipts_of(org text, skill text, wanted integer)
RETURNS TABLE (
  "workspaceId" text, "tokenId" text, "userId" text, channel text, runs integer, downloads integer,
  "firstAt" timestamptz, "lastAt" timestamptz
) LANGUAGE sql STABLE AS $$
  WITH carried AS MATERIALIZED (
    SELECT key FROM run_skills WHERE (org_id, skill_id, version) = (org, skill, wanted)
  )
  SELECT workspace_id, token_id, user_id, channel::text, count(*) FILTER (WHERE briefed)::integer,
    count(*) FILTER (WHERE NOT briefed)::integer, min(created_at), max(created_at)
  FROM (
    SELECT workspace_id, token_id, user_id, channel, created_at, true AS briefed FROM runs
    WHERE org_id = org AND EXISTS (SELECT FROM carried)
      AND skill_keys && ARRAY(SELECT key FROM carried)
    UNION ALL
    SELECT workspace_id, token_id, user_id, channel, created_at, false FROM deliveries
    WHERE (org_id, skill_id, version) = (org, skill, wanted)
  ) AS received
  GROUP BY workspace_id, token_id, user_id, channel;
$$;

CREATE OR REPLACE FUNCTION tally_briefs(org text, after text, through text) RETURNS SETOF brief_days
LANGUAGE sql STABLE AS $$
  SELECT org, (created_at AT TIME ZONE 'UTC')::date, workspace_id, count(*)::integer,
    count(*) FILTER (WHERE NOT matched)::integer, sum(budget_used)
  FROM runs WHERE org_id = org AND id > after AND id <= through
  GROUP BY 2, 3;
$$;

-- The planner cannot know how long the lists are. Its guesses would have it compile the query,
-- which takes longer than running it.
CREATE OR REPLACE FUNCTION tally_skills(org text, after text, through text, threshold integer, cap integer)
RETURNS SETOF skill_days LANGUAGE sql STABLE SET jit = off AS $$
  WITH run AS MATERIALIZED (
    SELECT (created_at AT TIME ZONE 'UTC')::date AS day, workspace_id, skill_keys, manifest,
      candidates_hash, COALESCE(already_sent, '{}') AS already_sent, cardinality(skill_keys) AS size
    FROM runs WHERE org_id = org AND id > after AND id <= through
  ), sent AS (
    SELECT section_hash AS hash, day, workspace_id, skill_id, delivery, times
    FROM (
      SELECT key, day, workspace_id, count(*) AS times FROM run, unnest(skill_keys) AS key
      GROUP BY 1, 2, 3
    ) AS briefed,
    LATERAL (SELECT * FROM run_skills s WHERE (s.org_id, s.key) = (org, briefed.key) LIMIT 1) AS skill
  ), lengths AS (
    SELECT jsonb_object_agg(hash, char_length(text)) AS by_hash FROM run_texts
    WHERE org_id = org AND hash = ANY(ARRAY(SELECT DISTINCT hash FROM sent))
  ), cut AS (
    SELECT candidates_hash, day, workspace_id, already_sent, place::integer, count(*) AS times
    FROM run, jsonb_path_query(
      manifest::jsonb, 'strict $[*] ? (@[1] >= $least)[0]', jsonb_build_object('least', threshold)
    ) AS place
    WHERE size + cardinality(already_sent) >= cap
    GROUP BY 1, 2, 3, 4, 5
  ), candidates AS MATERIALIZED (
    SELECT hash AS candidates_hash, jsonb_path_query_array(text::jsonb, '$[*].id') AS ids
    FROM run_texts
    WHERE org_id = org AND hash = ANY(ARRAY(SELECT DISTINCT candidates_hash FROM cut))
  ), counted AS (
    SELECT day, workspace_id, skill_id, delivery, times,
      times * COALESCE(((SELECT by_hash FROM lengths) -> hash)::integer, 0) AS characters
    FROM sent
    UNION ALL
    SELECT day, workspace_id, ids ->> place, 'capped', times, 0
    FROM cut JOIN candidates USING (candidates_hash) WHERE ids ->> place <> ALL(already_sent)
  )
  SELECT org, day, workspace_id, skill_id,
    COALESCE(sum(times) FILTER (WHERE delivery IN ('full', 'without-examples')), 0)::integer,
    COALESCE(sum(times) FILTER (WHERE delivery = 'without-examples'), 0)::integer,
    COALESCE(sum(times) FILTER (WHERE delivery = 'link'), 0)::integer,
    COALESCE(sum(times) FILTER (WHERE delivery = 'capped'), 0)::integer,
    sum(characters)::bigint
  FROM counted GROUP BY day, workspace_id, skill_id;
$$;
