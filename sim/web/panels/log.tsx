import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

/** Lines of text, which keep their last in view. */
export function Log({ label, lines }: { label: string; lines: string[] }): JSX.Element {
  const box = useRef<HTMLPreElement>(null);
  const text = lines.join("\n");
  useLayoutEffect(() => box.current!.scrollTo(0, box.current!.scrollHeight), [text]);
  return (
    <pre class="log" role="log" aria-label={label} tabIndex={0} ref={box}>
      {text}
    </pre>
  );
}
