#include "app/recordings.h"
