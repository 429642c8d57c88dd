"""The scenes. `demos.catalogue` lists them."""
