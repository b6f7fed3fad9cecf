// Writes a message of Heavyspot's sample stream, as docs/acquisition.md defines it, on a little-endian board.
#pragma once

#include <stddef.h>
#include <stdint.h>

inline uint32_t heavyspot_crc(uint32_t crc, const void* bytes, size_t size) {
  crc = ~crc;
  for (size_t i = 0; i < size; ++i) {
    crc ^= static_cast<const uint8_t*>(bytes)[i];
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
  }
  return ~crc;
}

/// `port` has `write(const uint8_t*, size_t)`, as an Arduino's `Serial` does.
template <class Port>
void heavyspot_send(Port& port, char kind, const void* payload, uint32_t size) {
  const struct {
    char name[4];
    uint32_t size;
    uint32_t inverted_size;
  } head = {{'H', 'S', 'P', kind}, size, ~size};
  const uint32_t crc = heavyspot_crc(heavyspot_crc(0, &head, sizeof head), payload, size);
  port.write(reinterpret_cast<const uint8_t*>(&head), sizeof head);
  port.write(static_cast<const uint8_t*>(payload), size);
  port.write(reinterpret_cast<const uint8_t*>(&crc), sizeof crc);
}
