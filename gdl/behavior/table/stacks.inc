// Stacks, in the slots of objects and cells.
