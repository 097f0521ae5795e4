// A spoken output's title, artist or encoder can name its system, and a phone shows them while it plays.
// Tagging libraries keep the encoder's name, or write their own, so the tags are blanked here.
import type { MediaType } from '@shared/model/media';
import { afterId3, mp4Boxes, oggPages, riffChunks, webmElements, type Part } from './containers';

const WAV_TAGS = /^(LIST|id3 |bext|iXML|_PMX|cart|DISP|C2PA)$/i;
const MP4_TAGS = /^(udta|meta|uuid)$/;
/** Title, MuxingApp, WritingApp, a track's Name, TagName, TagString and TagBinary. Zeros make an empty text. */
const WEBM_TAGS = /^(7ba9|4d80|5741|536e|45a3|4487|4485)$/;
const FLAC = { streamInfo: 0, padding: 1, seekTable: 3, isLast: 0x80 };

/** The same sound without its tags. Those inside the file become padding, so that no offset moves. */
export function untagged(type: MediaType, given: Buffer): Buffer {
  const bytes = Buffer.from(afterId3(given));
  if (type === 'audio/mpeg') return beforeTrailingTags(bytes);
  if (type === 'audio/flac') return beforeTrailingTags(blankFlacBlocks(bytes));
  if (type === 'audio/ogg') blankOggComments(bytes);
  if (type.endsWith('/mp4')) blankMp4Boxes(bytes);
  if (type === 'video/webm')
    for (const { name, content, end } of webmElements(bytes)) if (WEBM_TAGS.test(name)) blank(bytes, content, end);
  if (type === 'audio/wav')
    for (const { name, start, content, end } of riffChunks(bytes))
      if (WAV_TAGS.test(name)) blank(bytes, content, end).write('JUNK', start);
  return bytes;
}

function blank(bytes: Buffer, start: number, end: number): Buffer {
  bytes.subarray(start, end).fill(0);
  return bytes;
}

/** ID3v1 takes the last 128 bytes. APE ends with 32 bytes that give its size, and whether it has a header besides. */
function beforeTrailingTags(bytes: Buffer): Buffer {
  if (bytes.subarray(-128).toString('latin1', 0, 3) === 'TAG') return beforeTrailingTags(bytes.subarray(0, -128));
  const footer = bytes.subarray(-32);
  if (footer.length < 32 || footer.toString('latin1', 0, 8) !== 'APETAGEX') return bytes;
  return bytes.subarray(0, -footer.readUInt32LE(12) - (footer[23] & 0x80 ? 32 : 0));
}

function blankFlacBlocks(bytes: Buffer): Buffer {
  for (let start = 4, isLast = 0; !isLast && start + 4 <= bytes.length;) {
    const kind = bytes[start] & ~FLAC.isLast;
    const end = start + 4 + bytes.readUIntBE(start + 1, 3);
    isLast = bytes[start] & FLAC.isLast;
    if (kind !== FLAC.streamInfo && kind !== FLAC.seekTable)
      blank(bytes, start + 4, end)[start] = isLast | FLAC.padding;
    start = end;
  }
  return bytes;
}

function blankMp4Boxes(bytes: Buffer, within?: Part): void {
  for (const box of mp4Boxes(bytes, within)) {
    if (box.name === 'moov' || box.name === 'trak') blankMp4Boxes(bytes, box);
    else if (MP4_TAGS.test(box.name)) blank(bytes, box.content, box.end).write('free', box.start + 4);
  }
}

/** The second packet holds the comments, over one page or more. All zeros after its label say that there are none. */
function blankOggComments(bytes: Buffer): void {
  let [packet, isFirstPiece] = [0, true];
  for (const { start, content, end, lengths } of oggPages(bytes)) {
    if (packet > 1) return;
    let at = content;
    for (const length of lengths) {
      if (packet === 1) {
        blankCommentPiece(bytes.subarray(at, at + length), isFirstPiece);
        isFirstPiece = false;
      }
      at += length;
      if (length < 255) packet++;
    }
    bytes.writeInt32LE(0, start + 22);
    bytes.writeInt32LE(oggChecksum(bytes.subarray(start, end)), start + 22);
  }
}

function blankCommentPiece(piece: Buffer, isFirst: boolean): void {
  const start = piece.toString('latin1', 0, 8);
  const isVorbis = isFirst && start.startsWith('vorbis', 1);
  // FLAC in Ogg has a block's four bytes for a label.
  const label = !isFirst ? 0 : isVorbis ? 7 : start === 'OpusTags' ? 8 : 4;
  blank(piece, label, piece.length);
  // Vorbis wants a set bit after the two empty counts.
  if (isVorbis) piece[label + 8] = 1;
}

/** Unlike zlib's CRC-32, Ogg's takes the highest bit first. */
function oggChecksum(page: Buffer): number {
  let sum = 0;
  for (const byte of page) {
    sum ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) sum = (sum << 1) ^ (sum < 0 ? 0x04c1_1db7 : 0);
  }
  return sum;
}
