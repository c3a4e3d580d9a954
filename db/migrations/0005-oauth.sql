-- OAuth. A connection is a key that names its client. Its own secret is never shown: tokens stand in for it.

alter table keys add client_id text;

-- What the OAuth provider remembers: clients, requests for consent, grants, codes and tokens.
create table oauth_records (
  -- A code's or token's id is the secret itself, so ids are kept only as hashes.
  hash text not null,
  kind text not null,
  -- JSON, as text: it holds what strangers send, and jsonb refuses some of that.
  payload text not null,
  key_id uuid references keys,
  -- The address that an access token is for.
  audience text,
  consumed_at timestamptz,
  expires_at timestamptz not null,
  primary key (hash, kind)
);
create index oauth_records_by_age on oauth_records (expires_at);

-- One row, so that all web processes sign alike.
create table oauth_secrets (
  only_row boolean primary key default true check (only_row),
  signing_key text not null,
  cookie_key text not null
);
