// State that belongs to an entry of the browser's history, and so outlasts Back and a reload.

import { useState } from "preact/hooks";

type Key = "lessonPage" | "reviewStep" | "answered" | "upload";

function keep(key: Key, value: unknown): void {
  try {
    history.replaceState({ ...history.state, [key]: value }, "");
  } catch {
    // Safari refuses when it is asked too often. The next change is kept.
  }
}

export const kept = <T>(key: Key): T | undefined => history.state?.[key];

export function useKeptState<T>(key: Key, initial: T): [T, (value: T) => void] {
  const [value, setValue] = useState(() => kept<T>(key) ?? initial);
  return [
    value,
    (next) => {
      keep(key, next);
      setValue(next);
    },
  ];
}
