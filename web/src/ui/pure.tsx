import type { ComponentType } from "preact";
import { useMemo } from "preact/hooks";

/**
 * A component that is drawn again only when a prop changes, for art of many nodes. Preact's own
 * `memo` is in its React layer, which would change how events behave.
 */
export const pure =
  <Props extends object>(Drawing: ComponentType<Props>) =>
  (props: Props) =>
    useMemo(() => <Drawing {...props} />, Object.values(props));
