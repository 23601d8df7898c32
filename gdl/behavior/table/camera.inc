// The camera and the pointer.
