export function Logo() {
  return (
    <svg className="logo" viewBox="0 0 32 32" role="img" aria-label="Callboard">
      <rect width="32" height="32" rx="7" fill="#0b5cad" />
      <path d="M22 11a8 8 0 1 0 0 10" fill="none" stroke="#fff" strokeWidth="4" strokeLinecap="round" />
    </svg>
  );
}
