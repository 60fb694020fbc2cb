#ifndef BASE_VERSION_H
#define BASE_VERSION_H

#define NINEBOARD_VERSION "1.0.0"

#endif
