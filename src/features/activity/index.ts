export { cursorAt, endOfFeed, feedCursor } from './feed.ts';
export { getActivity } from './get-activity.ts';
export { placeEvents } from './place-events.ts';
