// All that `lazyArt` fetches.

export { images } from './images.ts';
export { drawJoined, drawOutline } from './looks.ts';
export { PlacePicture } from './place.ts';
export { bodyOf, drawBackdrop } from './sprites.ts';
