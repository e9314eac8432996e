// What a plugin gets by importing a picture or a sound.
declare module '*.png' {
  const asset: import('minosmith/plugin').Asset;
  export default asset;
}
declare module '*.webp' {
  const asset: import('minosmith/plugin').Asset;
  export default asset;
}
declare module '*.ogg' {
  const asset: import('minosmith/plugin').Asset;
  export default asset;
}
declare module '*.mp3' {
  const asset: import('minosmith/plugin').Asset;
  export default asset;
}
declare module '*.wav' {
  const asset: import('minosmith/plugin').Asset;
  export default asset;
}
// Some programs save with the extension in capitals.
declare module '*.PNG' {
  const asset: import('minosmith/plugin').Asset;
  export default asset;
}
declare module '*.WEBP' {
  const asset: import('minosmith/plugin').Asset;
  export default asset;
}
declare module '*.OGG' {
  const asset: import('minosmith/plugin').Asset;
  export default asset;
}
declare module '*.MP3' {
  const asset: import('minosmith/plugin').Asset;
  export default asset;
}
declare module '*.WAV' {
  const asset: import('minosmith/plugin').Asset;
  export default asset;
}
