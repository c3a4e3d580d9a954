-- How people sign in, join and leave.

alter table people
  add column password_hash text,
  -- An owner or the operator gave the email, so Slack may be asked who has it.
  add column email_vouched boolean not null default true,
  -- The row stays, for the history. Someone who is invited again is a new person, so nothing old revives.
  add column removed_at timestamptz,
  drop constraint people_workspace_id_email_key;
create unique index people_by_email on people (email, workspace_id) where removed_at is null;
create index people_of_workspace on people (workspace_id, id) where removed_at is null;

create index sign_in_links_of_person on sign_in_links (person_id);

create table sessions (
  hash text primary key,
  person_id integer not null references people,
  from_link boolean not null,
  created_at timestamptz not null default now(),
  expires_at timestamptz not null
);
create index sessions_of_person on sessions (person_id);

create table invitations (
  id uuid primary key default gen_random_uuid(),
  number bigint generated always as identity,
  workspace_id integer not null,
  hash text not null unique,
  email text not null,
  role text not null check (role in ('owner', 'member')),
  invited_by integer not null,
  expires_at timestamptz not null,
  unique (workspace_id, email),
  foreign key (workspace_id, invited_by) references actors (workspace_id, id)
);

-- Guesses at a password or a token, counted for all processes together.
create table attempts (
  -- A hash of the address or email that is counted: people also type passwords into the wrong field.
  bucket text primary key,
  count integer not null,
  resets_at timestamptz not null
);
create index attempts_by_age on attempts (resets_at);
