export { formatFrames, formatNumber, labelOf } from '../../core/stack/stats.ts';
export { titleOf } from '../../core/stack/title.ts';
