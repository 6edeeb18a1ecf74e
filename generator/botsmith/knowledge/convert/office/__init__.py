"""Word, PowerPoint, Excel, OpenDocument, RTF and CSV files, and EPUB books."""
