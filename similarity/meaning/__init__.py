"""Changes to prose that chrF hardly sees, and that certainly change what it says."""
