/* The parts of the C library that need guest memory of their own. */
#include <errno.h>

int errno;

char* strerror(int error) {
    switch (error) {
    case 0: return "Success";
    case ENOENT: return "No such file or directory";
    case ENOMEM: return "Cannot allocate memory";
    case EINVAL: return "Invalid argument";
    case EDOM: return "Numerical argument out of domain";
    case ERANGE: return "Numerical result out of range";
    case EILSEQ: return "Invalid or incomplete multibyte or wide character";
    default: return "Unknown error";
    }
}
