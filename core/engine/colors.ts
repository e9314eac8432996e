/** The nth of a run of colours whose neighbours lie far apart in hue. */
export function spreadColor(index: number): string {
  const hue = (200 + index * 137) % 360;
  const low = 70 + ((Math.floor(index / 8) * 23) % 61);
  const high = 232 - ((Math.floor(index / 8) * 17) % 47);
  const channel = (offset: number): string => {
    const away = Math.abs(((hue + offset) % 360) - 180);
    const strength = Math.min(60, Math.max(0, away - 60));
    return (low + Math.round(((high - low) * strength) / 60)).toString(16).padStart(2, '0');
  };
  return `#${channel(0)}${channel(240)}${channel(120)}`;
}
