import { useSyncExternalStore } from "react";
import { createListeners } from "./listeners";

const MINUTE = 60_000;
const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium" });
const DATE_TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const clock = createListeners();
setInterval(clock.notify, MINUTE / 2);

function age(at: Date) {
  const minutes = Math.trunc((Date.now() - at.getTime()) / MINUTE);
  if (minutes < 0 || minutes >= 24 * 60) return DATE.format(at);
  if (minutes >= 60) return `${Math.floor(minutes / 60)} h ago`;
  return minutes ? `${minutes} min ago` : "just now";
}

/** A time in the reader's zone, with UTC in its tooltip. Unless exact, a recent one shows as its age. */
export function Time({ at, exact }: { at: string; exact?: boolean }) {
  const date = new Date(at);
  const text = useSyncExternalStore(clock.subscribe, () => (exact ? DATE_TIME.format(date) : age(date)));
  return (
    <time dateTime={at} title={at}>
      {text}
    </time>
  );
}
