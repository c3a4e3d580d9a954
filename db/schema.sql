-- Made by `npm run generate` from the migrations.

CREATE SCHEMA nightdesk;

CREATE FUNCTION nightdesk.access_changed() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  insert into access_versions as v values (tg_argv[0] || ':' || (to_jsonb(old) ->> tg_argv[1]), 1, txid_current())
  on conflict (subject) do update set version = v.version + 1, raised_in = excluded.raised_in
  where v.raised_in <> excluded.raised_in;
  return null;
end $$;

CREATE FUNCTION nightdesk.assignee_above(parent bigint) RETURNS integer
    LANGUAGE plpgsql STABLE STRICT
    AS $$
declare
  assignee integer;
begin
  for level in 1..100 loop
    select assignee_id, parent_id into assignee, parent from tasks where id = parent;
    exit when assignee is not null or parent is null;
  end loop;
  return assignee;
end $$;

CREATE FUNCTION nightdesk.await_committing_writes() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
begin
  perform pg_advisory_xact_lock(hashtextextended('nightdesk ' || new.subject, 0));
  return null;
end $$;

CREATE FUNCTION nightdesk.confirm_access(subjects text[], seen bigint, key_expires_at timestamp with time zone) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
  perform pg_advisory_xact_lock_shared(hashtextextended('nightdesk ' || subject, 0)) from unnest(subjects) subject;
  if key_expires_at <= clock_timestamp() or seen <> (
    select coalesce(sum(version - (raised_in is not distinct from txid_current_if_assigned())::integer), 0)
    from access_versions where subject = any(subjects))
  then
    raise exception 'The caller''s access has changed.' using errcode = 'ND001';
  end if;
end $$;

CREATE FUNCTION nightdesk.lower_cased(labels text[]) RETURNS text[]
    LANGUAGE plpgsql IMMUTABLE
    AS $$
begin
  return string_to_array(lower(array_to_string(labels, E'\n')), E'\n');
end $$;

CREATE FUNCTION nightdesk.place_events(workspace integer) RETURNS void
    LANGUAGE plpgsql
    AS $$
begin
  perform pg_advisory_xact_lock(hashtext('nightdesk feed'), workspace);
  with placed as (
    update events e set position = unplaced.place + coalesce(
      (select last from counters where workspace_id = workspace and kind = 'event'), 0)
    from (
      select id, row_number() over (order by id) as place
      from events where workspace_id = workspace and position is null) unplaced
    where e.id = unplaced.id
    returning position)
  insert into counters select workspace, 'event', max(position) from placed having count(*) > 0
  on conflict (workspace_id, kind) do update set last = excluded.last;
end $$;

CREATE FUNCTION nightdesk.shelf_mark(workspace integer, shelf bigint) RETURNS text
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN chr((256 + ((((workspace * (101)::bigint) + shelf) % (1792)::bigint))::integer));

CREATE FUNCTION nightdesk.shelved(words text, workspace integer, entry bigint) RETURNS tsvector
    LANGUAGE sql IMMUTABLE PARALLEL SAFE
    RETURN array_to_tsvector(string_to_array(substr(replace((' '::text || words), ' '::text, (' '::text || nightdesk.shelf_mark(workspace, (entry / 32768)))), 2), ' '::text));

CREATE FUNCTION nightdesk.take_call(key uuid, is_write boolean, most_calls integer, most_writes integer, OUT wait_seconds integer, OUT refused integer) RETURNS record
    LANGUAGE plpgsql
    AS $$
begin
  insert into rates as r (key_id, minute_ends_at, calls, writes) values (key, now() + interval '1 minute', 1, is_write::integer)
  on conflict (key_id) do update set
    minute_ends_at = case when r.minute_ends_at > now() then r.minute_ends_at else excluded.minute_ends_at end,
    calls = excluded.calls + case when r.minute_ends_at > now() then r.calls else 0 end,
    writes = excluded.writes + case when r.minute_ends_at > now() then r.writes else 0 end
  where r.minute_ends_at <= now() or (r.calls < most_calls and (not is_write or r.writes < most_writes));
  if found then return; end if;
  update rates r set
    refused_writes = is_write::integer + case when r.refusals_end_at > now() then r.refused_writes else 0 end,
    refusals_end_at = case when r.refusals_end_at > now() then r.refusals_end_at else now() + interval '10 minutes' end
  where key_id = key
  returning ceil(extract(epoch from minute_ends_at - now())), refused_writes into wait_seconds, refused;
end $$;

CREATE TABLE nightdesk.access_versions (
    subject text NOT NULL,
    version bigint NOT NULL,
    raised_in bigint NOT NULL
);

CREATE TABLE nightdesk.actors (
    id integer NOT NULL,
    workspace_id integer NOT NULL,
    kind text NOT NULL,
    name text NOT NULL,
    person_id integer,
    shared boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT actors_check CHECK (((person_id IS NOT NULL) = (kind = 'agent'::text))),
    CONSTRAINT actors_kind_check CHECK ((kind = ANY (ARRAY['person'::text, 'agent'::text, 'system'::text])))
);

ALTER TABLE nightdesk.actors ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.actors_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.areas (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    title text NOT NULL,
    title_key text NOT NULL,
    color text
);

ALTER TABLE nightdesk.areas ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.areas_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.assignments (
    workspace_id integer NOT NULL,
    goal_id uuid,
    project_id uuid,
    assignee_id integer NOT NULL,
    CONSTRAINT assignments_check CHECK (((goal_id IS NULL) <> (project_id IS NULL)))
);

CREATE TABLE nightdesk.attempts (
    bucket text NOT NULL,
    count integer NOT NULL,
    resets_at timestamp with time zone NOT NULL
);

CREATE TABLE nightdesk.calendar_events (
    id uuid NOT NULL,
    calendar_id uuid NOT NULL,
    title text NOT NULL,
    location text,
    description text,
    attendees text[] NOT NULL,
    clock text NOT NULL,
    free boolean NOT NULL,
    done boolean,
    CONSTRAINT calendar_events_clock_check CHECK ((clock = ANY (ARRAY['fixed'::text, 'floating'::text, 'all_day'::text])))
);

CREATE TABLE nightdesk.calendar_times (
    event_id uuid NOT NULL,
    person_id integer NOT NULL,
    starts bigint NOT NULL,
    ends bigint NOT NULL,
    reach smallint GENERATED ALWAYS AS (width_bucket(((ends - starts) / 86400000), ARRAY[(1)::bigint, (8)::bigint, (64)::bigint, (512)::bigint, (4096)::bigint])) STORED NOT NULL,
    CONSTRAINT calendar_times_check CHECK ((ends >= starts))
);

CREATE TABLE nightdesk.calendars (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    person_id integer NOT NULL,
    name text NOT NULL,
    url text,
    username text,
    password text,
    copy text,
    digest text,
    warnings text[] DEFAULT '{}'::text[] NOT NULL,
    last_error text,
    refreshed_at timestamp with time zone,
    refresh_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE nightdesk.calendars ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.calendars_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.calls (
    id bigint NOT NULL,
    workspace_id integer NOT NULL,
    person_id integer NOT NULL,
    project_id uuid,
    actor_id integer NOT NULL,
    key_id uuid NOT NULL,
    via text NOT NULL,
    tool text NOT NULL,
    outcome text NOT NULL,
    ms real NOT NULL,
    at timestamp with time zone NOT NULL
);

ALTER TABLE nightdesk.calls ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.calls_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.comments (
    id bigint NOT NULL,
    workspace_id integer NOT NULL,
    task_id bigint NOT NULL,
    author_id integer NOT NULL,
    author_name text,
    claim_id uuid,
    body text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);

ALTER TABLE nightdesk.comments ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.comments_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.counters (
    workspace_id integer NOT NULL,
    kind text NOT NULL,
    last bigint NOT NULL
);

CREATE TABLE nightdesk.decisions (
    id bigint NOT NULL,
    workspace_id integer NOT NULL,
    number integer NOT NULL,
    kind text NOT NULL,
    status text DEFAULT 'open'::text NOT NULL,
    task_id bigint,
    person_id integer NOT NULL,
    project_id uuid,
    asked_by integer NOT NULL,
    blocking boolean NOT NULL,
    content json NOT NULL,
    choice text,
    label text,
    note text,
    closed_by integer,
    closed_via text,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    expires_at timestamp with time zone,
    closed_at timestamp with time zone,
    call_hash text,
    used_at timestamp with time zone,
    CONSTRAINT decisions_check CHECK (((closed_at IS NULL) = (status = 'open'::text))),
    CONSTRAINT decisions_kind_check CHECK ((kind = ANY (ARRAY['question'::text, 'plan'::text, 'completion'::text, 'proposal'::text, 'permission'::text]))),
    CONSTRAINT decisions_status_check CHECK ((status = ANY (ARRAY['open'::text, 'answered'::text, 'withdrawn'::text, 'expired'::text])))
);

ALTER TABLE nightdesk.decisions ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.decisions_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.deliveries (
    decision_id bigint,
    workspace_id integer NOT NULL,
    token uuid DEFAULT gen_random_uuid() NOT NULL,
    state text DEFAULT 'waiting'::text NOT NULL,
    slack_user_id text,
    channel_id text,
    message_ts text,
    sending_at timestamp with time zone,
    problem text,
    id bigint NOT NULL,
    kind text DEFAULT 'decision'::text NOT NULL,
    person_id integer NOT NULL,
    listed bigint[] DEFAULT '{}'::bigint[] NOT NULL,
    report json,
    remind_at timestamp with time zone,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT decision_or_bulletin CHECK (((decision_id IS NOT NULL) = (kind = 'decision'::text))),
    CONSTRAINT deliveries_check1 CHECK (((message_ts IS NOT NULL) OR (state <> 'sent'::text))),
    CONSTRAINT deliveries_kind_check CHECK ((kind = ANY (ARRAY['decision'::text, 'summary'::text, 'brief'::text, 'reminder'::text, 'test'::text]))),
    CONSTRAINT delivery_states CHECK ((state = ANY (ARRAY['waiting'::text, 'held'::text, 'listed'::text, 'sending'::text, 'sent'::text, 'ended'::text]))),
    CONSTRAINT posted_somewhere CHECK (((channel_id IS NOT NULL) OR (state <> ALL (ARRAY['sending'::text, 'sent'::text]))))
);

ALTER TABLE nightdesk.deliveries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.deliveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.dependencies (
    workspace_id integer NOT NULL,
    task_id bigint NOT NULL,
    depends_on_id bigint NOT NULL,
    CONSTRAINT dependencies_check CHECK ((depends_on_id <> task_id))
);

CREATE TABLE nightdesk.events (
    id bigint NOT NULL,
    workspace_id integer NOT NULL,
    "position" bigint,
    type text NOT NULL,
    actor_id integer NOT NULL,
    via text NOT NULL,
    task_id bigint,
    decision_id bigint,
    run_id bigint,
    person_id integer NOT NULL,
    project_id uuid,
    data jsonb,
    before jsonb,
    at timestamp with time zone DEFAULT clock_timestamp() NOT NULL,
    call bigint DEFAULT txid_current() NOT NULL,
    undone text[],
    imported boolean DEFAULT false NOT NULL
);

ALTER TABLE nightdesk.events ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.feed_marks (
    workspace_id integer NOT NULL,
    "position" bigint NOT NULL,
    at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE nightdesk.frames (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    person_id integer NOT NULL,
    title text NOT NULL,
    days text[] NOT NULL,
    start_time text NOT NULL,
    end_time text NOT NULL,
    tag_affinity text[] NOT NULL,
    energy_level text,
    buffer_minutes smallint NOT NULL,
    CONSTRAINT frames_buffer_minutes_check CHECK ((buffer_minutes >= 0)),
    CONSTRAINT frames_energy_level_check CHECK ((energy_level = ANY (ARRAY['low'::text, 'medium'::text, 'high'::text])))
);

ALTER TABLE nightdesk.frames ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.frames_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.goals (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    title text NOT NULL,
    title_key text NOT NULL,
    description text,
    area_id uuid,
    status text DEFAULT 'active'::text NOT NULL,
    color text,
    start_date date,
    target_date date,
    note text,
    linked_by integer,
    created_by integer NOT NULL,
    CONSTRAINT goals_check CHECK ((target_date >= start_date)),
    CONSTRAINT goals_status_check CHECK ((status = ANY (ARRAY['active'::text, 'completed'::text, 'archived'::text])))
);

ALTER TABLE nightdesk.goals ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.goals_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.invitations (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    hash text NOT NULL,
    email text NOT NULL,
    role text NOT NULL,
    invited_by integer NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT invitations_role_check CHECK ((role = ANY (ARRAY['owner'::text, 'member'::text])))
);

ALTER TABLE nightdesk.invitations ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.invitations_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.keys (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    actor_id integer NOT NULL,
    person_id integer NOT NULL,
    made_by_key_id uuid,
    name text NOT NULL,
    hash text NOT NULL,
    prefix text NOT NULL,
    scope text NOT NULL,
    project_id uuid,
    tools text[] NOT NULL,
    rate_limit integer,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    last_used_at timestamp with time zone,
    expires_at timestamp with time zone,
    revoked_at timestamp with time zone,
    policies jsonb DEFAULT '{}'::jsonb NOT NULL,
    writes_disabled_at timestamp with time zone,
    client_id text,
    CONSTRAINT keys_scope_check CHECK ((scope = ANY (ARRAY['read'::text, 'write'::text])))
);

ALTER TABLE nightdesk.keys ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.keys_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.left_days (
    workspace_id integer NOT NULL,
    person_id integer NOT NULL,
    day date NOT NULL,
    task_id bigint NOT NULL
);

CREATE TABLE nightdesk.migrations (
    name text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE nightdesk.notes (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    person_id integer NOT NULL,
    created_by integer NOT NULL,
    day date NOT NULL,
    is_page boolean DEFAULT false NOT NULL,
    text text NOT NULL,
    created_at timestamp with time zone DEFAULT clock_timestamp() NOT NULL
);

ALTER TABLE nightdesk.notes ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.notes_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.oauth_records (
    hash text NOT NULL,
    kind text NOT NULL,
    payload text NOT NULL,
    key_id uuid,
    audience text,
    consumed_at timestamp with time zone,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE nightdesk.oauth_secrets (
    only_row boolean DEFAULT true NOT NULL,
    signing_key text NOT NULL,
    cookie_key text NOT NULL,
    CONSTRAINT oauth_secrets_only_row_check CHECK (only_row)
);

CREATE TABLE nightdesk.outbox (
    id bigint NOT NULL,
    workspace_id integer NOT NULL,
    job text NOT NULL,
    subject_id bigint NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    due_at timestamp with time zone DEFAULT now() NOT NULL,
    offer_at timestamp with time zone DEFAULT now() NOT NULL,
    lease_id uuid,
    leased_until timestamp with time zone,
    failures integer DEFAULT 0 NOT NULL,
    last_error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE nightdesk.outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.past_claims (
    workspace_id integer NOT NULL,
    task_id bigint NOT NULL,
    agent_id integer NOT NULL,
    run_id bigint,
    night date,
    started_at timestamp with time zone NOT NULL,
    ended_at timestamp with time zone NOT NULL,
    outcome text NOT NULL
);

CREATE TABLE nightdesk.people (
    id integer NOT NULL,
    workspace_id integer NOT NULL,
    email text NOT NULL,
    role text NOT NULL,
    settings jsonb DEFAULT '{}'::jsonb NOT NULL,
    password_hash text,
    email_vouched boolean DEFAULT true NOT NULL,
    removed_at timestamp with time zone,
    notify_at timestamp with time zone DEFAULT now() NOT NULL,
    briefed_at timestamp with time zone DEFAULT now() NOT NULL,
    slack_declined boolean DEFAULT false NOT NULL,
    calls_forgotten bigint DEFAULT 0 NOT NULL,
    CONSTRAINT people_role_check CHECK ((role = ANY (ARRAY['owner'::text, 'member'::text])))
);

CREATE TABLE nightdesk.projects (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    title text NOT NULL,
    title_key text NOT NULL,
    description text,
    build_on_review boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    goal_id uuid,
    status text DEFAULT 'active'::text NOT NULL,
    color text,
    start_date date,
    target_date date,
    note text,
    linked_by integer,
    created_by integer,
    CONSTRAINT projects_check CHECK ((target_date >= start_date)),
    CONSTRAINT projects_status_check CHECK ((status = ANY (ARRAY['active'::text, 'completed'::text, 'archived'::text])))
);

ALTER TABLE nightdesk.projects ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.projects_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE UNLOGGED TABLE nightdesk.rates (
    key_id uuid NOT NULL,
    minute_ends_at timestamp with time zone DEFAULT now() NOT NULL,
    calls integer DEFAULT 0 NOT NULL,
    writes integer DEFAULT 0 NOT NULL,
    refusals_end_at timestamp with time zone DEFAULT now() NOT NULL,
    refused_writes integer DEFAULT 0 NOT NULL
)
WITH (fillfactor='20');

CREATE TABLE nightdesk.rituals (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    person_id integer NOT NULL,
    created_by integer NOT NULL,
    label text NOT NULL,
    begun_on date NOT NULL,
    archived_on date
);

ALTER TABLE nightdesk.rituals ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.rituals_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.routines (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    person_id integer NOT NULL,
    title text NOT NULL,
    days text[] NOT NULL,
    start_time text,
    end_time text,
    CONSTRAINT routines_check CHECK (((end_time IS NULL) = (start_time IS NULL)))
);

ALTER TABLE nightdesk.routines ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.routines_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.runners (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    workspace_id integer NOT NULL,
    person_id integer NOT NULL,
    agent_id integer NOT NULL,
    project_id uuid,
    name text NOT NULL,
    wakes text NOT NULL,
    state text NOT NULL,
    due_at timestamp with time zone,
    last_seen_at timestamp with time zone DEFAULT now() NOT NULL,
    key_id uuid,
    labels text[] DEFAULT '{}'::text[] NOT NULL,
    repositories jsonb DEFAULT '[]'::jsonb NOT NULL,
    CONSTRAINT runners_state_check CHECK ((state = ANY (ARRAY['waiting'::text, 'working'::text, 'paused'::text, 'failing'::text, 'stopped'::text])))
);

CREATE TABLE nightdesk.runs (
    id bigint NOT NULL,
    workspace_id integer NOT NULL,
    number integer NOT NULL,
    agent_id integer NOT NULL,
    person_id integer NOT NULL,
    key_id uuid,
    project_id uuid,
    label text,
    caps jsonb NOT NULL,
    cost_usd numeric,
    tokens bigint,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    last_seen_at timestamp with time zone DEFAULT now() NOT NULL,
    ended_at timestamp with time zone,
    report json,
    promised_usd numeric,
    CONSTRAINT runs_check CHECK (((report IS NULL) = (ended_at IS NULL)))
);

ALTER TABLE nightdesk.runs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.saved_replies (
    workspace_id integer NOT NULL,
    actor_id integer NOT NULL,
    key text NOT NULL,
    call_hash text NOT NULL,
    reply json,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

CREATE TABLE nightdesk.search_entries (
    id bigint NOT NULL,
    workspace_id integer NOT NULL,
    kind text NOT NULL,
    subject_id bigint NOT NULL,
    task_id bigint,
    words text NOT NULL
);
ALTER TABLE ONLY nightdesk.search_entries ALTER COLUMN words SET STATISTICS 0;

ALTER TABLE nightdesk.search_entries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.search_entries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.sessions (
    hash text NOT NULL,
    person_id integer NOT NULL,
    from_link boolean NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE nightdesk.sign_in_links (
    hash text NOT NULL,
    person_id integer NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE nightdesk.slack_codes (
    person_id integer NOT NULL,
    hash text NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

CREATE TABLE nightdesk.slack_connection (
    part text NOT NULL,
    problem text,
    CONSTRAINT slack_connection_part_check CHECK ((part = ANY (ARRAY['api'::text, 'socket'::text])))
);

CREATE TABLE nightdesk.slack_links (
    person_id integer NOT NULL,
    workspace_id integer NOT NULL,
    slack_user_id text NOT NULL,
    channel_id text,
    linked_at timestamp with time zone DEFAULT now() NOT NULL,
    uses_home boolean DEFAULT false NOT NULL
);

CREATE TABLE nightdesk.spent_sources (
    workspace_id integer NOT NULL,
    source text NOT NULL,
    number integer NOT NULL,
    status text NOT NULL,
    owner_id integer NOT NULL,
    project_id uuid
);

CREATE TABLE nightdesk.standing_answers (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    project_id uuid,
    question text NOT NULL,
    answer text NOT NULL,
    person_id integer NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE nightdesk.standing_answers ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.standing_answers_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.streaks (
    workspace_id integer NOT NULL,
    ritual_id uuid NOT NULL,
    first_day date NOT NULL,
    last_day date NOT NULL,
    CONSTRAINT streaks_check CHECK ((last_day >= first_day))
);

CREATE TABLE nightdesk.tallies (
    person_id integer NOT NULL,
    night date NOT NULL,
    agent_id integer NOT NULL,
    run_id bigint,
    tasks integer NOT NULL,
    seconds double precision NOT NULL,
    cost_usd numeric,
    tokens bigint
)
WITH (fillfactor='50');

CREATE TABLE nightdesk.task_keys (
    task_id bigint NOT NULL,
    workspace_id integer NOT NULL,
    claim_id uuid NOT NULL,
    hash text NOT NULL,
    key_id uuid NOT NULL,
    key_hash text NOT NULL,
    branch text,
    base text
);

CREATE TABLE nightdesk.tasks (
    id bigint NOT NULL,
    workspace_id integer NOT NULL,
    number integer NOT NULL,
    version integer DEFAULT 1 NOT NULL,
    title text NOT NULL,
    description text,
    notes_for_agent text,
    "references" text[] DEFAULT '{}'::text[] NOT NULL,
    labels text[] DEFAULT '{}'::text[] NOT NULL,
    criteria jsonb DEFAULT '[]'::jsonb NOT NULL,
    priority smallint DEFAULT 0 NOT NULL,
    due_at timestamp with time zone,
    due_date date,
    source text,
    project_id uuid,
    parent_id bigint,
    from_plan boolean DEFAULT false NOT NULL,
    created_by integer NOT NULL,
    owner_id integer NOT NULL,
    assignee_id integer,
    for_agents boolean DEFAULT false NOT NULL,
    guarded boolean DEFAULT false NOT NULL,
    agent_ok boolean DEFAULT false NOT NULL,
    needs_plan boolean DEFAULT false NOT NULL,
    plan_approved_at timestamp with time zone,
    status text NOT NULL,
    prior_status text,
    blocked_reason text,
    blocked_by_agent boolean DEFAULT false NOT NULL,
    waiting boolean DEFAULT false NOT NULL,
    handed_back_id bigint,
    resume_note text,
    proof json,
    claim_id uuid,
    holder_id integer,
    claim_run_id bigint,
    claim_night date,
    claimed_at timestamp with time zone,
    lease_minutes integer,
    lease_expires_at timestamp with time zone,
    strikes smallint DEFAULT 0 NOT NULL,
    has_dependents boolean DEFAULT false NOT NULL,
    has_subtasks boolean DEFAULT false NOT NULL,
    has_decisions boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    closed_at timestamp with time zone,
    archived_at timestamp with time zone,
    deleted_at timestamp with time zone,
    lane integer GENERATED ALWAYS AS (
CASE
    WHEN for_agents THEN COALESCE(assignee_id, owner_id)
    ELSE NULL::integer
END) STORED,
    queue_rank bigint GENERATED ALWAYS AS ((((
CASE
    WHEN (handed_back_id IS NULL) THEN 7
    ELSE 3
END - priority) * '1000000000000'::bigint) + COALESCE((EXTRACT(epoch FROM (due_at - '1970-01-01 00:00:00+00'::timestamp with time zone)))::bigint, '999999999999'::bigint))) STORED NOT NULL,
    requested_by text,
    return_to uuid,
    uid uuid DEFAULT gen_random_uuid() NOT NULL,
    planner integer GENERATED ALWAYS AS (
CASE
    WHEN for_agents THEN owner_id
    ELSE COALESCE(assignee_id, owner_id)
END) STORED NOT NULL,
    day date,
    day_order integer,
    start_minute smallint,
    duration_minutes smallint,
    all_day boolean DEFAULT false NOT NULL,
    bucket smallint,
    repeat text,
    series_id bigint,
    occurs_on date,
    not_before timestamp with time zone,
    claimable boolean GENERATED ALWAYS AS ((for_agents AND (status = ANY (ARRAY['not_started'::text, 'in_progress'::text])) AND (NOT waiting) AND (blocked_reason IS NULL) AND (archived_at IS NULL) AND (deleted_at IS NULL) AND (not_before IS NULL) AND (bucket IS NULL) AND (repeat IS NULL))) STORED NOT NULL,
    highest_removed_criterion integer DEFAULT 0 NOT NULL,
    plan_order smallint,
    claim_key_id uuid,
    CONSTRAINT only_work_in_progress_is_held CHECK (((claim_id IS NULL) OR (status = 'in_progress'::text))),
    CONSTRAINT placed_once CHECK (
CASE
    WHEN (day IS NULL) THEN ((start_minute IS NULL) AND (repeat IS NULL) AND (NOT all_day))
    ELSE (bucket IS NULL)
END),
    CONSTRAINT tasks_bucket_check CHECK ((bucket = ANY (ARRAY[1, 2]))),
    CONSTRAINT tasks_duration_minutes_check CHECK (((duration_minutes >= 1) AND (duration_minutes <= 1440))),
    CONSTRAINT tasks_start_minute_check CHECK (((start_minute >= 0) AND (start_minute <= 2879)))
)
WITH (fillfactor='85', autovacuum_vacuum_scale_factor='0.02', autovacuum_vacuum_insert_scale_factor='0.02');

ALTER TABLE nightdesk.tasks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.tasks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.told_ready (
    task_id bigint NOT NULL,
    workspace_id integer NOT NULL,
    webhook_id uuid NOT NULL,
    event_id bigint NOT NULL
);

CREATE TABLE nightdesk.webhook_deliveries (
    id bigint NOT NULL,
    webhook_id uuid NOT NULL,
    message_id uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    subject text,
    body text NOT NULL,
    state text DEFAULT 'pending'::text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    last_error text,
    attempted_at timestamp with time zone,
    retry_until timestamp with time zone DEFAULT (now() + '1 day'::interval) NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT webhook_deliveries_state_check CHECK ((state = ANY (ARRAY['pending'::text, 'delivered'::text, 'failed'::text])))
);

ALTER TABLE nightdesk.webhook_deliveries ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.webhook_deliveries_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.webhooks (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    number bigint NOT NULL,
    workspace_id integer NOT NULL,
    person_id integer NOT NULL,
    name text,
    name_key text,
    url text NOT NULL,
    secret text NOT NULL,
    events text[] NOT NULL,
    "position" bigint NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL
);

ALTER TABLE nightdesk.webhooks ALTER COLUMN number ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.webhooks_number_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE nightdesk.worked_in (
    workspace_id integer NOT NULL,
    project_id uuid,
    task_id bigint,
    name text NOT NULL,
    ids text[] NOT NULL,
    CONSTRAINT worked_in_check CHECK (((project_id IS NULL) <> (task_id IS NULL)))
);

CREATE TABLE nightdesk.workspaces (
    id integer NOT NULL,
    name text NOT NULL,
    timezone text NOT NULL,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    paused_by integer,
    pause_reason text,
    paused_at timestamp with time zone,
    events_forgotten bigint DEFAULT 0 NOT NULL
);

ALTER TABLE nightdesk.workspaces ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME nightdesk.workspaces_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

ALTER TABLE ONLY nightdesk.access_versions
    ADD CONSTRAINT access_versions_pkey PRIMARY KEY (subject);

ALTER TABLE ONLY nightdesk.actors
    ADD CONSTRAINT actors_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.actors
    ADD CONSTRAINT actors_workspace_id_id_key UNIQUE (workspace_id, id);

ALTER TABLE ONLY nightdesk.areas
    ADD CONSTRAINT areas_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.areas
    ADD CONSTRAINT areas_workspace_id_id_key UNIQUE (workspace_id, id);

ALTER TABLE ONLY nightdesk.areas
    ADD CONSTRAINT areas_workspace_id_title_key_key UNIQUE (workspace_id, title_key);

ALTER TABLE ONLY nightdesk.assignments
    ADD CONSTRAINT assignments_goal_id_project_id_assignee_id_key UNIQUE NULLS NOT DISTINCT (goal_id, project_id, assignee_id);

ALTER TABLE ONLY nightdesk.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (bucket);

ALTER TABLE ONLY nightdesk.calendar_events
    ADD CONSTRAINT calendar_events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.calendars
    ADD CONSTRAINT calendars_number_key UNIQUE (number);

ALTER TABLE ONLY nightdesk.calendars
    ADD CONSTRAINT calendars_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.calls
    ADD CONSTRAINT calls_pkey PRIMARY KEY (person_id, id);

ALTER TABLE ONLY nightdesk.comments
    ADD CONSTRAINT comments_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.counters
    ADD CONSTRAINT counters_pkey PRIMARY KEY (workspace_id, kind);

ALTER TABLE ONLY nightdesk.decisions
    ADD CONSTRAINT decisions_pkey PRIMARY KEY (id, workspace_id);

ALTER TABLE ONLY nightdesk.deliveries
    ADD CONSTRAINT deliveries_decision_id_key UNIQUE (decision_id);

ALTER TABLE ONLY nightdesk.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.deliveries
    ADD CONSTRAINT deliveries_token_key UNIQUE (token);

ALTER TABLE ONLY nightdesk.dependencies
    ADD CONSTRAINT dependencies_pkey PRIMARY KEY (task_id, depends_on_id);

ALTER TABLE ONLY nightdesk.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.feed_marks
    ADD CONSTRAINT feed_marks_pkey PRIMARY KEY (workspace_id, "position");

ALTER TABLE ONLY nightdesk.frames
    ADD CONSTRAINT frames_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.goals
    ADD CONSTRAINT goals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.goals
    ADD CONSTRAINT goals_workspace_id_id_key UNIQUE (workspace_id, id);

ALTER TABLE ONLY nightdesk.goals
    ADD CONSTRAINT goals_workspace_id_title_key_key UNIQUE (workspace_id, title_key);

ALTER TABLE ONLY nightdesk.invitations
    ADD CONSTRAINT invitations_hash_key UNIQUE (hash);

ALTER TABLE ONLY nightdesk.invitations
    ADD CONSTRAINT invitations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.invitations
    ADD CONSTRAINT invitations_workspace_id_email_key UNIQUE (workspace_id, email);

ALTER TABLE ONLY nightdesk.keys
    ADD CONSTRAINT keys_hash_key UNIQUE (hash);

ALTER TABLE ONLY nightdesk.keys
    ADD CONSTRAINT keys_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.left_days
    ADD CONSTRAINT left_days_pkey PRIMARY KEY (person_id, day, task_id);

ALTER TABLE ONLY nightdesk.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);

ALTER TABLE ONLY nightdesk.notes
    ADD CONSTRAINT notes_number_key UNIQUE (number);

ALTER TABLE ONLY nightdesk.notes
    ADD CONSTRAINT notes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.oauth_records
    ADD CONSTRAINT oauth_records_pkey PRIMARY KEY (hash, kind);

ALTER TABLE ONLY nightdesk.oauth_secrets
    ADD CONSTRAINT oauth_secrets_pkey PRIMARY KEY (only_row);

ALTER TABLE ONLY nightdesk.outbox
    ADD CONSTRAINT outbox_job_subject_id_key UNIQUE (job, subject_id);

ALTER TABLE ONLY nightdesk.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.people
    ADD CONSTRAINT people_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.projects
    ADD CONSTRAINT projects_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.projects
    ADD CONSTRAINT projects_workspace_id_id_key UNIQUE (workspace_id, id);

ALTER TABLE ONLY nightdesk.projects
    ADD CONSTRAINT projects_workspace_id_title_key_key UNIQUE (workspace_id, title_key);

ALTER TABLE ONLY nightdesk.rates
    ADD CONSTRAINT rates_pkey PRIMARY KEY (key_id);

ALTER TABLE ONLY nightdesk.rituals
    ADD CONSTRAINT rituals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.routines
    ADD CONSTRAINT routines_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.runners
    ADD CONSTRAINT runners_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id, workspace_id);

ALTER TABLE ONLY nightdesk.saved_replies
    ADD CONSTRAINT saved_replies_pkey PRIMARY KEY (actor_id, key);

ALTER TABLE ONLY nightdesk.search_entries
    ADD CONSTRAINT search_entries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.search_entries
    ADD CONSTRAINT search_entries_subject_id_kind_key UNIQUE (subject_id, kind);

ALTER TABLE ONLY nightdesk.sessions
    ADD CONSTRAINT sessions_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY nightdesk.sign_in_links
    ADD CONSTRAINT sign_in_links_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY nightdesk.slack_codes
    ADD CONSTRAINT slack_codes_hash_key UNIQUE (hash);

ALTER TABLE ONLY nightdesk.slack_codes
    ADD CONSTRAINT slack_codes_pkey PRIMARY KEY (person_id);

ALTER TABLE ONLY nightdesk.slack_connection
    ADD CONSTRAINT slack_connection_pkey PRIMARY KEY (part);

ALTER TABLE ONLY nightdesk.slack_links
    ADD CONSTRAINT slack_links_pkey PRIMARY KEY (person_id);

ALTER TABLE ONLY nightdesk.slack_links
    ADD CONSTRAINT slack_links_workspace_id_slack_user_id_key UNIQUE (workspace_id, slack_user_id);

ALTER TABLE ONLY nightdesk.spent_sources
    ADD CONSTRAINT spent_sources_pkey PRIMARY KEY (workspace_id, source);

ALTER TABLE ONLY nightdesk.standing_answers
    ADD CONSTRAINT standing_answers_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.streaks
    ADD CONSTRAINT streaks_pkey PRIMARY KEY (ritual_id, last_day);

ALTER TABLE ONLY nightdesk.tallies
    ADD CONSTRAINT tallies_person_id_night_agent_id_run_id_key UNIQUE NULLS NOT DISTINCT (person_id, night, agent_id, run_id);

ALTER TABLE ONLY nightdesk.task_keys
    ADD CONSTRAINT task_keys_hash_key UNIQUE (hash);

ALTER TABLE ONLY nightdesk.task_keys
    ADD CONSTRAINT task_keys_pkey PRIMARY KEY (task_id);

ALTER TABLE ONLY nightdesk.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id, workspace_id);

ALTER TABLE ONLY nightdesk.told_ready
    ADD CONSTRAINT told_ready_pkey PRIMARY KEY (task_id, webhook_id);

ALTER TABLE ONLY nightdesk.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_message_id_key UNIQUE (message_id);

ALTER TABLE ONLY nightdesk.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.webhooks
    ADD CONSTRAINT webhooks_person_id_name_key_key UNIQUE (person_id, name_key);

ALTER TABLE ONLY nightdesk.webhooks
    ADD CONSTRAINT webhooks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY nightdesk.worked_in
    ADD CONSTRAINT worked_in_project_id_key UNIQUE (project_id);

ALTER TABLE ONLY nightdesk.worked_in
    ADD CONSTRAINT worked_in_task_id_key UNIQUE (task_id);

ALTER TABLE ONLY nightdesk.workspaces
    ADD CONSTRAINT workspaces_pkey PRIMARY KEY (id);

CREATE UNIQUE INDEX agent_names ON nightdesk.actors USING btree (person_id, lower(name)) WHERE (person_id IS NOT NULL);

CREATE INDEX answered_asides ON nightdesk.decisions USING btree (workspace_id, closed_at) WHERE ((status = 'answered'::text) AND (NOT blocking));

CREATE INDEX archived_tasks ON nightdesk.tasks USING btree (workspace_id, number) WHERE (archived_at IS NOT NULL);

CREATE INDEX assignments_of_project ON nightdesk.assignments USING btree (project_id) WHERE (project_id IS NOT NULL);

CREATE INDEX attempts_by_age ON nightdesk.attempts USING btree (resets_at);

CREATE INDEX blocked_tasks ON nightdesk.tasks USING btree (workspace_id) WHERE ((blocked_reason IS NOT NULL) AND (closed_at IS NULL));

CREATE INDEX bucket_lists ON nightdesk.tasks USING btree (planner, number) WHERE (bucket IS NOT NULL);

CREATE INDEX bulletins ON nightdesk.deliveries USING btree (person_id, id) WHERE (decision_id IS NULL);

CREATE INDEX calendars_of_person ON nightdesk.calendars USING btree (person_id, number);

CREATE INDEX calls_by_age ON nightdesk.calls USING btree (at);

CREATE INDEX claimable_labels ON nightdesk.tasks USING gin (nightdesk.lower_cased(labels)) WITH (fastupdate=off) WHERE (claimable AND (claim_id IS NULL) AND (labels <> '{}'::text[]));

CREATE INDEX claimable_tasks ON nightdesk.tasks USING btree (lane, queue_rank, id) INCLUDE (workspace_id, project_id, owner_id, assignee_id, parent_id, lease_expires_at) WHERE claimable;

CREATE INDEX claimable_tasks_of_project ON nightdesk.tasks USING btree (project_id, lane, queue_rank, id) WHERE (claimable AND (project_id IS NOT NULL));

CREATE INDEX comments_of_task ON nightdesk.comments USING btree (task_id, id);

CREATE UNIQUE INDEX decision_numbers ON nightdesk.decisions USING btree (workspace_id, number) WHERE (number IS NOT NULL);

CREATE INDEX decisions_of_task ON nightdesk.decisions USING btree (task_id, id) WHERE (task_id IS NOT NULL);

CREATE INDEX deferred_tasks ON nightdesk.tasks USING btree (not_before) WHERE (not_before IS NOT NULL);

CREATE INDEX delivered_messages ON nightdesk.deliveries USING btree (channel_id, message_ts) WHERE (message_ts IS NOT NULL);

CREATE INDEX deliveries_of_webhook ON nightdesk.webhook_deliveries USING btree (webhook_id, id);

CREATE INDEX dependents ON nightdesk.dependencies USING btree (depends_on_id);

CREATE INDEX done_tasks ON nightdesk.tasks USING btree (workspace_id, closed_at) WHERE (status = 'done'::text);

CREATE INDEX due_calendars ON nightdesk.calendars USING btree (refresh_at);

CREATE INDEX due_tasks ON nightdesk.tasks USING btree (workspace_id, due_at) WHERE ((due_at IS NOT NULL) AND (closed_at IS NULL));

CREATE INDEX events_of_actor ON nightdesk.events USING btree (actor_id, "position") WHERE ("position" IS NOT NULL);

CREATE INDEX events_of_calendar ON nightdesk.calendar_events USING btree (calendar_id);

CREATE INDEX events_of_run ON nightdesk.events USING btree (run_id, "position") WHERE ((run_id IS NOT NULL) AND ("position" IS NOT NULL));

CREATE INDEX events_of_task ON nightdesk.events USING btree (task_id, id) WHERE (task_id IS NOT NULL);

CREATE INDEX expiring_decisions ON nightdesk.decisions USING btree (expires_at) WHERE ((status = 'open'::text) AND (expires_at IS NOT NULL));

CREATE INDEX failing_deliveries ON nightdesk.webhook_deliveries USING btree (webhook_id, attempted_at) WHERE (last_error IS NOT NULL);

CREATE UNIQUE INDEX feed ON nightdesk.events USING btree (workspace_id, "position") WHERE ("position" IS NOT NULL);

CREATE INDEX feed_marks_by_age ON nightdesk.feed_marks USING btree (at);

CREATE INDEX frames_of_person ON nightdesk.frames USING btree (person_id, number);

CREATE INDEX held_tasks ON nightdesk.tasks USING btree (holder_id) WHERE (holder_id IS NOT NULL);

CREATE UNIQUE INDEX instances ON nightdesk.tasks USING btree (series_id, occurs_on) WHERE (series_id IS NOT NULL);

CREATE INDEX keys_made_by ON nightdesk.keys USING btree (made_by_key_id);

CREATE INDEX keys_of_person ON nightdesk.keys USING btree (person_id, number);

CREATE INDEX lapses ON nightdesk.past_claims USING btree (workspace_id, ended_at) WHERE (outcome = 'lapse'::text);

CREATE INDEX left_days_of_task ON nightdesk.left_days USING btree (task_id);

CREATE INDEX live_deliveries ON nightdesk.deliveries USING btree (person_id) WHERE (state <> 'ended'::text);

CREATE INDEX longest_streaks ON nightdesk.streaks USING btree (ritual_id, ((last_day - first_day)));

CREATE INDEX notes_of_day ON nightdesk.notes USING btree (person_id, day, number);

CREATE INDEX oauth_records_by_age ON nightdesk.oauth_records USING btree (expires_at);

CREATE INDEX oauth_records_unused ON nightdesk.oauth_records USING btree (key_id) WHERE ((kind = 'RefreshToken'::text) AND (consumed_at IS NULL));

CREATE UNIQUE INDEX one_blocking_decision ON nightdesk.decisions USING btree (task_id) WHERE ((status = 'open'::text) AND blocking);

CREATE UNIQUE INDEX one_page_a_day ON nightdesk.notes USING btree (person_id, day) WHERE is_page;

CREATE UNIQUE INDEX one_system_actor ON nightdesk.actors USING btree (workspace_id) WHERE (kind = 'system'::text);

CREATE INDEX open_decisions ON nightdesk.decisions USING btree (workspace_id, id) WHERE (status = 'open'::text);

CREATE INDEX open_decisions_of_agent ON nightdesk.decisions USING btree (asked_by, kind, blocking) WHERE (status = 'open'::text);

CREATE INDEX open_instances ON nightdesk.tasks USING btree (series_id) WHERE ((series_id IS NOT NULL) AND (closed_at IS NULL));

CREATE INDEX open_runs ON nightdesk.runs USING btree (key_id, id) WHERE (ended_at IS NULL);

CREATE INDEX open_tasks_of_lane ON nightdesk.tasks USING btree (lane, queue_rank, id) WHERE ((lane IS NOT NULL) AND (closed_at IS NULL));

CREATE INDEX outbox_offered ON nightdesk.outbox USING btree (workspace_id, job, offer_at) WHERE (offer_at > due_at);

CREATE INDEX outbox_to_offer ON nightdesk.outbox USING btree (workspace_id, job, offer_at);

CREATE INDEX past_claims_of_night ON nightdesk.past_claims USING btree (agent_id, night) WHERE (night IS NOT NULL);

CREATE INDEX past_claims_of_run ON nightdesk.past_claims USING btree (run_id, ended_at) WHERE (run_id IS NOT NULL);

CREATE INDEX past_claims_of_task ON nightdesk.past_claims USING btree (task_id, ended_at);

CREATE UNIQUE INDEX people_by_email ON nightdesk.people USING btree (email, workspace_id) WHERE (removed_at IS NULL);

CREATE INDEX people_of_workspace ON nightdesk.people USING btree (workspace_id, id) WHERE (removed_at IS NULL);

CREATE INDEX people_to_notify ON nightdesk.people USING btree (notify_at) WHERE (removed_at IS NULL);

CREATE INDEX permissions ON nightdesk.decisions USING btree (asked_by, call_hash, id) WHERE (call_hash IS NOT NULL);

CREATE INDEX recent_deliveries ON nightdesk.deliveries USING btree (person_id, sending_at) WHERE (sending_at IS NOT NULL);

CREATE INDEX rituals_of_person ON nightdesk.rituals USING btree (person_id, number);

CREATE INDEX routines_of_person ON nightdesk.routines USING btree (person_id, number);

CREATE UNIQUE INDEX run_numbers ON nightdesk.runs USING btree (workspace_id, number) WHERE (number IS NOT NULL);

CREATE UNIQUE INDEX runner_names ON nightdesk.runners USING btree (person_id, agent_id, name, ((wakes = 'once'::text)));

CREATE INDEX runners_of_key ON nightdesk.runners USING btree (key_id);

CREATE INDEX runs_of_person ON nightdesk.runs USING btree (person_id, id);

CREATE INDEX runs_with_promises ON nightdesk.runs USING btree (person_id) WHERE ((promised_usd IS NOT NULL) AND (ended_at IS NULL));

CREATE INDEX saved_replies_by_age ON nightdesk.saved_replies USING btree (created_at);

CREATE INDEX search_entries_of_task ON nightdesk.search_entries USING btree (task_id);

CREATE INDEX search_words ON nightdesk.search_entries USING gin (nightdesk.shelved(words, workspace_id, id));
ALTER INDEX nightdesk.search_words ALTER COLUMN 1 SET STATISTICS 0;

CREATE INDEX series ON nightdesk.tasks USING btree (planner) WHERE (repeat IS NOT NULL);

CREATE INDEX sessions_of_person ON nightdesk.sessions USING btree (person_id);

CREATE INDEX sign_in_links_of_person ON nightdesk.sign_in_links USING btree (person_id);

CREATE INDEX slack_users ON nightdesk.slack_links USING btree (slack_user_id);

CREATE INDEX stalled_tasks ON nightdesk.tasks USING btree (lane, status) INCLUDE (workspace_id, project_id, owner_id, assignee_id, parent_id, not_before, bucket, repeat) WHERE ((lane IS NOT NULL) AND (closed_at IS NULL) AND (NOT claimable) AND (deleted_at IS NULL) AND (archived_at IS NULL));

CREATE INDEX standing_answers_of_workspace ON nightdesk.standing_answers USING btree (workspace_id, number);

CREATE INDEX stuck_deliveries ON nightdesk.deliveries USING btree (workspace_id) WHERE (problem IS NOT NULL);

CREATE INDEX subtasks ON nightdesk.tasks USING btree (parent_id) WHERE (parent_id IS NOT NULL);

CREATE INDEX tallies_of_run ON nightdesk.tallies USING btree (run_id) WHERE (run_id IS NOT NULL);

CREATE UNIQUE INDEX task_numbers ON nightdesk.tasks USING btree (workspace_id, number) WHERE (number IS NOT NULL);

CREATE UNIQUE INDEX task_sources ON nightdesk.tasks USING btree (workspace_id, source) WHERE (source IS NOT NULL);

CREATE INDEX tasks_by_status ON nightdesk.tasks USING btree (workspace_id, status, number) INCLUDE (project_id, owner_id, assignee_id, parent_id, for_agents) WHERE ((deleted_at IS NULL) AND (archived_at IS NULL));

CREATE INDEX tasks_of_assignee ON nightdesk.tasks USING btree (assignee_id, status, number) WHERE (assignee_id IS NOT NULL);

CREATE INDEX tasks_of_day ON nightdesk.tasks USING btree (planner, day) WHERE (day IS NOT NULL);

CREATE INDEX tasks_of_people ON nightdesk.tasks USING btree (workspace_id, status, number) INCLUDE (project_id, owner_id, assignee_id, parent_id) WHERE ((NOT for_agents) AND (deleted_at IS NULL) AND (archived_at IS NULL));

CREATE INDEX tasks_of_project ON nightdesk.tasks USING btree (project_id, status, number) INCLUDE (workspace_id, owner_id, assignee_id, parent_id, for_agents, closed_at, archived_at, deleted_at, duration_minutes, repeat) WHERE (project_id IS NOT NULL);

CREATE INDEX times_of_event ON nightdesk.calendar_times USING btree (event_id);

CREATE INDEX times_of_person ON nightdesk.calendar_times USING btree (person_id, reach, starts);

CREATE INDEX trashed_tasks ON nightdesk.tasks USING btree (deleted_at) WHERE (deleted_at IS NOT NULL);

CREATE INDEX unplaced_events ON nightdesk.events USING btree (workspace_id, id) WHERE ("position" IS NULL);

CREATE INDEX webhook_deliveries_by_age ON nightdesk.webhook_deliveries USING btree (retry_until);

CREATE TRIGGER access_changed AFTER UPDATE OF shared ON nightdesk.actors FOR EACH ROW WHEN ((old.shared <> new.shared)) EXECUTE FUNCTION nightdesk.access_changed('person', 'person_id');

CREATE TRIGGER access_changed AFTER UPDATE ON nightdesk.keys FOR EACH ROW WHEN ((((to_jsonb(old.*) - 'last_used_at'::text) - 'expires_at'::text) <> ((to_jsonb(new.*) - 'last_used_at'::text) - 'expires_at'::text))) EXECUTE FUNCTION nightdesk.access_changed('key', 'id');

CREATE TRIGGER access_changed AFTER UPDATE OF role, removed_at ON nightdesk.people FOR EACH ROW EXECUTE FUNCTION nightdesk.access_changed('person', 'id');

CREATE TRIGGER access_changed AFTER DELETE ON nightdesk.sessions FOR EACH ROW WHEN ((old.expires_at > now())) EXECUTE FUNCTION nightdesk.access_changed('person', 'person_id');

CREATE TRIGGER access_changed AFTER UPDATE OF paused_by ON nightdesk.workspaces FOR EACH ROW WHEN ((old.paused_by IS DISTINCT FROM new.paused_by)) EXECUTE FUNCTION nightdesk.access_changed('pause', 'id');

CREATE CONSTRAINT TRIGGER await_committing_writes AFTER INSERT OR UPDATE ON nightdesk.access_versions DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION nightdesk.await_committing_writes();

ALTER TABLE ONLY nightdesk.actors
    ADD CONSTRAINT actors_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES nightdesk.workspaces(id);

ALTER TABLE ONLY nightdesk.actors
    ADD CONSTRAINT actors_workspace_id_person_id_fkey FOREIGN KEY (workspace_id, person_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.areas
    ADD CONSTRAINT areas_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES nightdesk.workspaces(id);

ALTER TABLE ONLY nightdesk.assignments
    ADD CONSTRAINT assignments_assignee_id_fkey FOREIGN KEY (assignee_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.assignments
    ADD CONSTRAINT assignments_goal_id_fkey FOREIGN KEY (goal_id) REFERENCES nightdesk.goals(id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.assignments
    ADD CONSTRAINT assignments_project_id_fkey FOREIGN KEY (project_id) REFERENCES nightdesk.projects(id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.calendar_events
    ADD CONSTRAINT calendar_events_calendar_id_fkey FOREIGN KEY (calendar_id) REFERENCES nightdesk.calendars(id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.calendar_times
    ADD CONSTRAINT calendar_times_event_id_fkey FOREIGN KEY (event_id) REFERENCES nightdesk.calendar_events(id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.calendars
    ADD CONSTRAINT calendars_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.comments
    ADD CONSTRAINT comments_task_id_workspace_id_fkey FOREIGN KEY (task_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.comments
    ADD CONSTRAINT comments_workspace_id_author_id_fkey FOREIGN KEY (workspace_id, author_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.counters
    ADD CONSTRAINT counters_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES nightdesk.workspaces(id);

ALTER TABLE ONLY nightdesk.decisions
    ADD CONSTRAINT decisions_task_id_workspace_id_fkey FOREIGN KEY (task_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.decisions
    ADD CONSTRAINT decisions_workspace_id_asked_by_fkey FOREIGN KEY (workspace_id, asked_by) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.decisions
    ADD CONSTRAINT decisions_workspace_id_person_id_fkey FOREIGN KEY (workspace_id, person_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.deliveries
    ADD CONSTRAINT deliveries_decision_id_workspace_id_fkey FOREIGN KEY (decision_id, workspace_id) REFERENCES nightdesk.decisions(id, workspace_id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.deliveries
    ADD CONSTRAINT deliveries_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.dependencies
    ADD CONSTRAINT dependencies_depends_on_id_workspace_id_fkey FOREIGN KEY (depends_on_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.dependencies
    ADD CONSTRAINT dependencies_task_id_workspace_id_fkey FOREIGN KEY (task_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.feed_marks
    ADD CONSTRAINT feed_marks_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES nightdesk.workspaces(id);

ALTER TABLE ONLY nightdesk.frames
    ADD CONSTRAINT frames_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.goals
    ADD CONSTRAINT goals_created_by_fkey FOREIGN KEY (created_by) REFERENCES nightdesk.actors(id);

ALTER TABLE ONLY nightdesk.goals
    ADD CONSTRAINT goals_linked_by_fkey FOREIGN KEY (linked_by) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.goals
    ADD CONSTRAINT goals_workspace_id_area_id_fkey FOREIGN KEY (workspace_id, area_id) REFERENCES nightdesk.areas(workspace_id, id) ON DELETE SET NULL (area_id);

ALTER TABLE ONLY nightdesk.goals
    ADD CONSTRAINT goals_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES nightdesk.workspaces(id);

ALTER TABLE ONLY nightdesk.invitations
    ADD CONSTRAINT invitations_workspace_id_invited_by_fkey FOREIGN KEY (workspace_id, invited_by) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.keys
    ADD CONSTRAINT keys_made_by_key_id_fkey FOREIGN KEY (made_by_key_id) REFERENCES nightdesk.keys(id);

ALTER TABLE ONLY nightdesk.keys
    ADD CONSTRAINT keys_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.keys
    ADD CONSTRAINT keys_workspace_id_actor_id_fkey FOREIGN KEY (workspace_id, actor_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.keys
    ADD CONSTRAINT keys_workspace_id_project_id_fkey FOREIGN KEY (workspace_id, project_id) REFERENCES nightdesk.projects(workspace_id, id);

ALTER TABLE ONLY nightdesk.left_days
    ADD CONSTRAINT left_days_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.left_days
    ADD CONSTRAINT left_days_task_id_workspace_id_fkey FOREIGN KEY (task_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.notes
    ADD CONSTRAINT notes_created_by_fkey FOREIGN KEY (created_by) REFERENCES nightdesk.actors(id);

ALTER TABLE ONLY nightdesk.notes
    ADD CONSTRAINT notes_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.oauth_records
    ADD CONSTRAINT oauth_records_key_id_fkey FOREIGN KEY (key_id) REFERENCES nightdesk.keys(id);

ALTER TABLE ONLY nightdesk.people
    ADD CONSTRAINT people_workspace_id_id_fkey FOREIGN KEY (workspace_id, id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.projects
    ADD CONSTRAINT projects_created_by_fkey FOREIGN KEY (created_by) REFERENCES nightdesk.actors(id);

ALTER TABLE ONLY nightdesk.projects
    ADD CONSTRAINT projects_linked_by_fkey FOREIGN KEY (linked_by) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.projects
    ADD CONSTRAINT projects_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES nightdesk.workspaces(id);

ALTER TABLE ONLY nightdesk.projects
    ADD CONSTRAINT projects_workspace_id_goal_id_fkey FOREIGN KEY (workspace_id, goal_id) REFERENCES nightdesk.goals(workspace_id, id);

ALTER TABLE ONLY nightdesk.rituals
    ADD CONSTRAINT rituals_created_by_fkey FOREIGN KEY (created_by) REFERENCES nightdesk.actors(id);

ALTER TABLE ONLY nightdesk.rituals
    ADD CONSTRAINT rituals_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.routines
    ADD CONSTRAINT routines_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.runners
    ADD CONSTRAINT runners_key_id_fkey FOREIGN KEY (key_id) REFERENCES nightdesk.keys(id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.runners
    ADD CONSTRAINT runners_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.runners
    ADD CONSTRAINT runners_workspace_id_agent_id_fkey FOREIGN KEY (workspace_id, agent_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.runners
    ADD CONSTRAINT runners_workspace_id_project_id_fkey FOREIGN KEY (workspace_id, project_id) REFERENCES nightdesk.projects(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.runs
    ADD CONSTRAINT runs_key_id_fkey FOREIGN KEY (key_id) REFERENCES nightdesk.keys(id);

ALTER TABLE ONLY nightdesk.runs
    ADD CONSTRAINT runs_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.runs
    ADD CONSTRAINT runs_workspace_id_agent_id_fkey FOREIGN KEY (workspace_id, agent_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.search_entries
    ADD CONSTRAINT search_entries_task_id_workspace_id_fkey FOREIGN KEY (task_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.sessions
    ADD CONSTRAINT sessions_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.sign_in_links
    ADD CONSTRAINT sign_in_links_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.slack_codes
    ADD CONSTRAINT slack_codes_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.slack_links
    ADD CONSTRAINT slack_links_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.slack_links
    ADD CONSTRAINT slack_links_workspace_id_person_id_fkey FOREIGN KEY (workspace_id, person_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.spent_sources
    ADD CONSTRAINT spent_sources_workspace_id_fkey FOREIGN KEY (workspace_id) REFERENCES nightdesk.workspaces(id);

ALTER TABLE ONLY nightdesk.standing_answers
    ADD CONSTRAINT standing_answers_workspace_id_person_id_fkey FOREIGN KEY (workspace_id, person_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.standing_answers
    ADD CONSTRAINT standing_answers_workspace_id_project_id_fkey FOREIGN KEY (workspace_id, project_id) REFERENCES nightdesk.projects(workspace_id, id);

ALTER TABLE ONLY nightdesk.streaks
    ADD CONSTRAINT streaks_ritual_id_fkey FOREIGN KEY (ritual_id) REFERENCES nightdesk.rituals(id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.tallies
    ADD CONSTRAINT tallies_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.task_keys
    ADD CONSTRAINT task_keys_key_id_fkey FOREIGN KEY (key_id) REFERENCES nightdesk.keys(id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.task_keys
    ADD CONSTRAINT task_keys_task_id_workspace_id_fkey FOREIGN KEY (task_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.tasks
    ADD CONSTRAINT tasks_parent_id_workspace_id_fkey FOREIGN KEY (parent_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE SET NULL (parent_id);

ALTER TABLE ONLY nightdesk.tasks
    ADD CONSTRAINT tasks_series_id_workspace_id_fkey FOREIGN KEY (series_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE SET NULL (series_id);

ALTER TABLE ONLY nightdesk.tasks
    ADD CONSTRAINT tasks_workspace_id_assignee_id_fkey FOREIGN KEY (workspace_id, assignee_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.tasks
    ADD CONSTRAINT tasks_workspace_id_owner_id_fkey FOREIGN KEY (workspace_id, owner_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.tasks
    ADD CONSTRAINT tasks_workspace_id_project_id_fkey FOREIGN KEY (workspace_id, project_id) REFERENCES nightdesk.projects(workspace_id, id);

ALTER TABLE ONLY nightdesk.told_ready
    ADD CONSTRAINT told_ready_task_id_workspace_id_fkey FOREIGN KEY (task_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.told_ready
    ADD CONSTRAINT told_ready_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES nightdesk.webhooks(id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.webhook_deliveries
    ADD CONSTRAINT webhook_deliveries_webhook_id_fkey FOREIGN KEY (webhook_id) REFERENCES nightdesk.webhooks(id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.webhooks
    ADD CONSTRAINT webhooks_person_id_fkey FOREIGN KEY (person_id) REFERENCES nightdesk.people(id);

ALTER TABLE ONLY nightdesk.webhooks
    ADD CONSTRAINT webhooks_workspace_id_person_id_fkey FOREIGN KEY (workspace_id, person_id) REFERENCES nightdesk.actors(workspace_id, id);

ALTER TABLE ONLY nightdesk.worked_in
    ADD CONSTRAINT worked_in_task_id_workspace_id_fkey FOREIGN KEY (task_id, workspace_id) REFERENCES nightdesk.tasks(id, workspace_id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.worked_in
    ADD CONSTRAINT worked_in_workspace_id_project_id_fkey FOREIGN KEY (workspace_id, project_id) REFERENCES nightdesk.projects(workspace_id, id) ON DELETE CASCADE;

ALTER TABLE ONLY nightdesk.workspaces
    ADD CONSTRAINT workspaces_paused_by_fkey FOREIGN KEY (paused_by) REFERENCES nightdesk.people(id);
