// A shadow map needs only the rasteriser's depth.
void main() {}
