-- Who a person is in Slack, and what became of each decision's message.

create table slack_links (
  person_id integer primary key references people,
  workspace_id integer not null,
  slack_user_id text not null,
  -- Their DM with the app, once it is known.
  channel_id text,
  -- One Slack user may be a person in several workspaces, and only one person in each.
  unique (workspace_id, slack_user_id),
  foreign key (workspace_id, person_id) references actors (workspace_id, id)
);

create table slack_codes (
  person_id integer primary key references people,
  hash text not null unique,
  expires_at timestamptz not null
);

-- Only the decision's job writes its row, and the outbox runs one such job at a time.
create table deliveries (
  decision_id bigint primary key,
  workspace_id integer not null,
  -- Names the decision in its message. A ref would not do: each workspace and each install has a D-1.
  token uuid not null unique default gen_random_uuid(),
  -- waiting: Slack has no message. sending: it may have one. sent: it has one with buttons. ended: nothing is left to do.
  state text not null default 'waiting' check (state in ('waiting', 'sending', 'sent', 'ended')),
  slack_user_id text,
  channel_id text check (channel_id is not null or state in ('waiting', 'ended')),
  message_ts text check (message_ts is not null or state <> 'sent'),
  sending_at timestamptz,
  -- Why it cannot go on until something is mended.
  problem text,
  foreign key (decision_id, workspace_id) references decisions on delete cascade
);
create index stuck_deliveries on deliveries (workspace_id) where problem is not null;
