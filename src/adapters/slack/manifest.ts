export const EVENTS_PATH = '/slack/events';

const SCOPES = [
  'chat:write',
  // Opens a person's DM.
  'im:write',
  // Hears link codes, and finds a message whose posting went unconfirmed.
  'im:history',
  // Together these find a person by email.
  'users:read',
  'users:read.email',
];

/** The Slack app: in Socket Mode, or sending requests to the server at `url`. */
export function manifest(url?: string) {
  const requests = url ? { request_url: url + EVENTS_PATH } : {};
  return {
    display_information: { name: 'Nightdesk', description: "Answer your agents' questions in one click." },
    features: {
      bot_user: { display_name: 'Nightdesk' },
      app_home: {
        home_tab_enabled: false,
        messages_tab_enabled: true,
        messages_tab_read_only_enabled: false,
      },
    },
    oauth_config: { scopes: { bot: SCOPES } },
    settings: {
      event_subscriptions: { ...requests, bot_events: ['message.im'] },
      interactivity: { is_enabled: true, ...requests },
      socket_mode_enabled: !url,
      token_rotation_enabled: false,
      org_deploy_enabled: false,
    },
  };
}
