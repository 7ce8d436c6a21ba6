"""Getting better: medicine, treatment, rescue and rest."""
