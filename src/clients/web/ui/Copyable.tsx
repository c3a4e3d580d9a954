import { Check, Copy } from 'lucide-react';
import { useRef, useState } from 'react';

export function Copyable({ label, text }: { label: string; text: string }) {
  const [copied, setCopied] = useState<string>();
  const block = useRef<HTMLPreElement>(null);
  function copy() {
    // Selected too, since a page served over plain HTTP has no clipboard.
    if (block.current) getSelection()?.selectAllChildren(block.current);
    void navigator.clipboard?.writeText(text).then(() => setCopied(text));
  }
  return (
    <div className="copyable">
      <pre ref={block}>{text}</pre>
      <button type="button" className="icon-button" aria-label={`Copy ${label}`} onClick={copy}>
        {copied === text ? <Check /> : <Copy />}
      </button>
    </div>
  );
}
