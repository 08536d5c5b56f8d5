"""The miniatures: figures and vehicles, modelled facing north."""
