// Shows a message from the engine, setting what it quotes in backticks as code. The message stays text.

export function Prose({ text }: { text: string }) {
  // Splitting on a capture group leaves the quoted parts at the odd indexes.
  return (
    <>{text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>
  );
}
